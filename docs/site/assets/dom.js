// What the other scripts share. They are plain scripts, since a page that was opened as a file may
// not load modules.
"use strict";

// Children that are strings stay text.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat());
  return made;
}

const button = (label, onclick) => element("button", { type: "button", onclick }, label);
const labelled = (label, ...controls) => element("label", {}, `${label} `, ...controls);
const controls = (...children) => element("div", { className: "controls" }, ...children);
const listing = (...children) => element("pre", { className: "listing", tabIndex: 0 }, ...children);
const options = (names) => names.map((name) => new Option(name));
const choice = (names, onchange) => element("select", { onchange }, options(names));

// Marks one of several buttons as the chosen one.
function press(buttons, chosen) {
  buttons.forEach((each, i) => (each.ariaPressed = String(i === chosen)));
}

// The browser's storage may be full or switched off. Then nothing is kept.
const kept = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`uirlab 1 ${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`uirlab 1 ${key}`, JSON.stringify(value));
    } catch {}
  },
};
