// Makes each "Check yourself" question answerable: a box to write in, the hint, the reasoning, and
// then the reader's own mark. Without this script the hint and the answer are plain folds.
"use strict";

function makeQuiz(item, hint, answer) {
  const question = item.querySelector("strong").textContent;
  const key = `answer ${question}`;
  const state = kept.get(key) ?? { text: "", mark: null };
  const box = element("textarea", { rows: 2, value: state.text, placeholder: "Your answer" });
  box.ariaLabel = `Your answer to: ${question}`;
  box.oninput = () => kept.set(key, Object.assign(state, { text: box.value }));

  const marks = ["I had it", "Not yet"];
  const buttons = marks.map((name) => button(name, () => mark(name)));
  function mark(name) {
    kept.set(key, Object.assign(state, { mark: name }));
    showMark();
  }
  function showMark() {
    press(buttons, marks.indexOf(state.mark));
    item.dataset.mark = state.mark ?? "";
  }
  showMark();

  item.classList.add("quiz");
  hint.before(box);
  answer.querySelector("summary").textContent = "Compare with the reasoning";
  answer.append(controls(buttons));
}

for (const item of document.querySelectorAll("#check-yourself ~ ol > li")) {
  const [hint, answer] = item.querySelectorAll(":scope > details");
  if (answer) {
    makeQuiz(item, hint, answer);
  }
}
