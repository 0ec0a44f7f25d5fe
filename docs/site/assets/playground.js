// The playground: an editor, the verdict, and a view of the program. The address holds the program
// and its week, so that a lesson can link to one and a reader can share one.
"use strict";

const FIRST_PROGRAM = `# A matrix times a vector. Try changing a number.
%a = buffer [2 3] slot=0 dtype=f32 data=[1.0 2.0 3.0 4.0 5.0 6.0]
%x = buffer 3 slot=1 dtype=f32 data=[1.0 0.5 2.0]
%y = reduce (permute (mul %a %x) [1 0]) op=add pop=1
%check = assert %y [8.0 18.5]
`;
const OUTCOMES = ["MATCH", "MISMATCH", "REJECTED", "OVERBUDGET"];
const VIEWS = ["Buffers", "Stages", "C", "CUDA", "WGSL"];
const FIRST_WEEK_OF = { C: 2, CUDA: 8, WGSL: 8 };
const TYPING_PAUSE_MS = 250;

// `run` needs an assert. Without one, as in many lessons, a program is only checked.
async function verdictOf(program, settings) {
  const hasAssert = /(^|[\s(=])assert\b/.test(program.replace(/#.*/g, ""));
  const { code, error } = await uirc(hasAssert ? "--interpret run" : "show graph", program, settings);
  if (code === 0) {
    return hasAssert
      ? { name: "MATCH", why: "The assert holds." }
      : { name: "VALID", why: "It passes every check, and has no assert to judge." };
  }
  const [, line, why] = error.match(/^program\.uir(?::(\d+))?[:\d]*: \w+: (.*)/s) ?? [];
  return { name: OUTCOMES[code] ?? "NO VERDICT", why: why ?? error, line: Number(line) };
}

// The stages that `uirc --help` lists, in the pipeline's order, less those that need clang.
async function stagesOf(week) {
  const { out } = await uirc("--help", "", { week });
  const [, views, passes] = out.match(/Stages that.*\n([^]*)and the program after each pass: (.*)/);
  const others = views.match(/(?<=^ {2})\S+/gm).filter((name) => !/^(llvm|asm)-/.test(name));
  return [...new Set(["graph", "rewrites", ...passes.split(" "), ...others])];
}

function arrayTable({ slot, dtype, shape, elements }, inHex) {
  const name = `${slot < 0 ? "The result" : `Slot ${slot}`}: ${dtype}[${shape.join(" ")}]`;
  const heading = element("p", {}, element("strong", {}, name));
  if (!elements) {
    return [heading, element("p", {}, "The program is too large to compute here.")];
  }
  const cells = elements.map(({ bits, text }) => element("span", {}, inHex ? bits : text));
  const table = element("div", { className: "cells" }, cells);
  table.style.setProperty("--columns", shape.length > 1 ? Math.min(shape.at(-1), 512) : 8);
  const size = shape.reduce((product, extent) => product * extent, 1);
  const rest = size > cells.length ? `The first ${cells.length} of ${size} elements.` : "";
  return [heading, table, rest];
}

class Playground {
  constructor(frame, latestWeek) {
    const update = () => this.update();
    const weeks = Array.from({ length: latestWeek }, (_, i) => String(latestWeek - i));
    this.week = choice(weeks, () => this.edited(0));
    this.stop = button("Stop", () => this.running.abort());
    this.numbers = element("pre", { className: "numbers", ariaHidden: "true" });
    this.editor = element("textarea", {
      ariaLabel: "The program",
      spellcheck: false,
      autocapitalize: "off",
      wrap: "off",
      oninput: () => this.edited(TYPING_PAUSE_MS),
      onscroll: () => (this.numbers.scrollTop = this.editor.scrollTop),
    });
    this.verdict = element("div", { className: "verdict", role: "status" });

    this.tabs = VIEWS.map((name, i) => button(name, () => this.choose(i)));
    this.hex = element("input", { type: "checkbox", onchange: update });
    this.stage = choice([], update);
    this.target = choice(["c", "cuda", "wgsl"], update);
    this.cpu = choice(["avx2", "avx512", "sse2", "neon"], update);
    this.settings = controls();
    this.view = element("div", { className: "view" });

    const top = controls(labelled("Week", this.week), button("Run", update), this.stop);
    const sheet = element("div", { className: "sheet" }, this.numbers, this.editor);
    frame.append(
      element("section", {}, top, sheet, this.verdict),
      element("section", {}, controls(this.tabs), this.settings, this.view),
    );
    this.frame = frame;
    this.chosen = 0;
    addEventListener("hashchange", () => this.open());
    this.open();
  }

  // Takes the program from the address, or else the one that was last typed here.
  open() {
    const linked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const { week, program } = "program" in linked ? linked : (kept.get("playground") ?? {});
    this.editor.value = program ?? FIRST_PROGRAM;
    this.week.value = week;
    this.week.selectedIndex = Math.max(this.week.selectedIndex, 0);
    this.update();
  }

  edited(pause) {
    const state = { week: this.week.value, program: this.editor.value };
    kept.set("playground", state);
    this.number();
    this.frame.ariaBusy = "true";
    this.running.abort();
    this.running = new AbortController();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      history.replaceState(null, "", `#${new URLSearchParams(state)}`);
      this.update();
    }, pause);
  }

  choose(view) {
    this.chosen = view;
    this.update();
  }

  number(faulty) {
    const lines = this.editor.value.split("\n").map((_, i) => `${i + 1}\n`);
    const at = faulty > 0 ? faulty - 1 : lines.length;
    const mark = element("mark", {}, lines[at] ?? "");
    this.numbers.replaceChildren(lines.slice(0, at).join(""), mark, lines.slice(at + 1).join(""));
  }

  async update() {
    this.running?.abort();
    const running = (this.running = new AbortController());
    const settings = { week: Number(this.week.value), cpu: this.cpu.value, signal: running.signal };
    const program = this.editor.value;
    const ifCurrent = (show) => (result) => running === this.running && show(result);
    this.number();
    press(this.tabs, this.chosen);
    this.setBusy(true);
    await Promise.all([
      verdictOf(program, settings).then(ifCurrent((verdict) => this.showVerdict(verdict))),
      this.viewOf(program, settings).then(ifCurrent((parts) => this.view.replaceChildren(...parts))),
    ]).then(ifCurrent(() => this.setBusy(false)));
  }

  setBusy(isBusy) {
    this.frame.ariaBusy = String(isBusy);
    this.stop.disabled = !isBusy;
  }

  showVerdict({ name, why, line }) {
    this.verdict.dataset.name = name;
    const place = line ? ` at line ${line}` : "";
    this.verdict.replaceChildren(element("strong", {}, name), `${place}: ${why}`);
    this.number(line);
  }

  // Shows the settings that bear on the chosen view, and gives the command that prints it.
  async commandFor(view, week) {
    const hasTargets = week >= FIRST_WEEK_OF.CUDA;
    const shown = {
      Buffers: [["Show bits", this.hex]],
      Stages: [["Stage", this.stage], ...(hasTargets ? [["for", this.target]] : [])],
      C: week >= 7 ? [["Processor", this.cpu]] : [],
    };
    if (this.settings.dataset.of !== `${view} ${week}`) {
      this.settings.dataset.of = `${view} ${week}`;
      this.settings.replaceChildren(...(shown[view] ?? []).map((pair) => labelled(...pair)));
    }
    if (view !== "Stages") {
      return view === "Buffers" ? "arrays" : `render --target ${view.toLowerCase()}`;
    }
    if (this.stagesWeek !== week) {
      const [stages, before] = [await stagesOf(week), this.stage.value];
      this.stage.replaceChildren(...options(stages));
      this.stage.value = stages.includes(before) ? before : stages[0];
      this.stagesWeek = week;
    }
    return `show ${this.stage.value}${hasTargets ? ` --target ${this.target.value}` : ""}`;
  }

  async viewOf(program, settings) {
    const view = VIEWS[this.chosen];
    const command = await this.commandFor(view, settings.week);
    if (settings.week < FIRST_WEEK_OF[view]) {
      const later = button(`Switch to week ${FIRST_WEEK_OF[view]}`, () => {
        this.week.value = FIRST_WEEK_OF[view];
        this.edited(0);
      });
      return [element("p", {}, `${view} arrives in week ${FIRST_WEEK_OF[view]}.`), later];
    }
    const result = await uirc(command, program, settings);
    if (result.code !== 0) {
      return [element("p", { className: "refusal" }, result.error)];
    }
    if (view !== "Buffers") {
      return [listing(result.out || "(This stage has nothing to show.)")];
    }
    const tables = arraysOf(result).flatMap((array) => arrayTable(array, this.hex.checked));
    return tables.length ? tables : ["The program has no buffers and no result."];
  }
}

for (const frame of document.querySelectorAll(".playground")) {
  uirc("--help", "").then(({ out }) => {
    new Playground(frame, Number(out.match(/at week (\d+)/)[1]));
  });
}
