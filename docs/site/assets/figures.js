// The figures that figures.json places in lessons. `stages` and `rewrites` step through output that
// the build recorded. The others ask the compiler as the reader moves them.
"use strict";

const caption = () => element("p", { role: "status" });
const fromHtml = (html) => element("div", { innerHTML: html }); // only ever the build's own HTML

// Back and Next, over `count()` steps.
function stepper(count, show) {
  let at = 0;
  const back = button("Back", () => go(at - 1));
  const next = button("Next", () => go(at + 1));
  function go(step) {
    at = step;
    back.disabled = at === 0;
    next.disabled = at === count() - 1;
    show(at);
  }
  return { buttons: [back, next], go };
}

function floatFigure({ start }) {
  const input = element("input", { value: start, size: 14, spellcheck: false });
  const hex = element("code");
  const says = caption();
  let bits = 0;
  let literal = start;

  const update = latestOnly(async (signal) => {
    const program = `%x = buffer [] slot=0 dtype=f32 data=[${literal}]`;
    const result = await uirc("arrays", program, { signal });
    if (signal.aborted) {
      return;
    }
    if (result.code !== 0) {
      says.textContent = "Type a number that an f32 can hold, such as 0.1, -2.5e-3, inf or nan.";
      return;
    }
    show(parseInt(arraysOf(result)[0].elements[0].bits, 16));
  });
  input.oninput = () => {
    literal = input.value.trim().replace(/^-?\d+$/, "$&.0");
    update();
  };

  async function flip(changed) {
    show(changed >>> 0);
    const shown = bits;
    const result = await uirc("arrays", `%x = bitcast ${bits | 0} dtype=f32`);
    if (shown === bits && result.code === 0) {
      input.value = arraysOf(result)[0].elements[0].text;
    }
  }
  const cells = Array.from({ length: 32 }, (_, i) => button("0", () => flip(bits ^ (1 << (31 - i)))));
  cells.forEach((cell, i) => (cell.title = `bit ${31 - i}`));

  function show(pattern) {
    bits = pattern;
    cells.forEach((cell, i) => (cell.textContent = (bits >>> (31 - i)) & 1));
    hex.textContent = bits.toString(16).padStart(8, "0");
    const [sign, exponent, fraction] = [bits >>> 31 ? "−" : "", (bits >>> 23) & 255, bits & 0x7fffff];
    if (exponent === 255) {
      says.textContent = `The exponent is all ones: this is ${fraction ? "a NaN" : `${sign}infinity`}.`;
      return;
    }
    const power = Math.max(exponent, 1) - 127;
    const whole = exponent ? 1 : 0;
    const value = (whole + fraction / 2 ** 23) * 2 ** power;
    const raised = (number) => element("sup", {}, String(number).replace("-", "−"));
    says.replaceChildren(
      `${sign}(${whole} + ${fraction} / 2`, raised(23), ") × 2", raised(power), ` = ${sign}${value}`,
      exponent || !fraction ? "" : ", a subnormal",
    );
  }

  const field = (name, from, to) =>
    element("div", { className: name }, element("div", {}, cells.slice(from, to)), name);
  update();
  return [
    element("p", {}, "Type a number, or press a bit to flip it."),
    controls(labelled("Number", input), hex, button("Add 1 to the bits", () => flip(bits + 1))),
    element("div", { className: "bits" },
      field("sign", 0, 1), field("exponent", 1, 9), field("fraction", 9, 32)),
    says,
  ];
}

function stagesFigure({ steps }) {
  const says = caption();
  const view = element("div", { className: "stage" });
  const tabs = steps.map(({ title }, i) => button(title, () => go(i)));
  const { buttons, go } = stepper(() => steps.length, (at) => {
    press(tabs, at);
    says.textContent = steps[at].note;
    view.replaceChildren(fromHtml(steps[at].html));
  });
  go(0);
  return [controls(tabs), says, view, controls(buttons)];
}

function rewritesFigure({ programs }) {
  const source = element("div");
  const says = caption();
  const trace = element("ol", { className: "trace" });
  const which = choice(programs.map(({ name }) => name), () => go(0));
  const program = () => programs[which.selectedIndex];

  const { buttons, go } = stepper(() => program().steps.length + 1, (at) => {
    const { html, steps } = program();
    source.replaceChildren(fromHtml(html));
    says.textContent = at < steps.length
      ? `${at} of ${steps.length} rewrites. Guess the next, and then press Next.`
      : `${at} of ${steps.length} rewrites. No rule applies any more.`;
    trace.replaceChildren(...steps.slice(0, at).map(([rule, before, after]) =>
      element("li", {}, rule, listing(element("del", {}, before), "\n", element("ins", {}, after)))));
  });
  go(0);
  return [source, controls(labelled("Program", which), buttons), says, trace];
}

// The source holds 1, 2, 3 and so on, so each element of the result says where it came from.
function movementFigure({ shape, ops, week }) {
  const count = shape[0] * shape[1];
  const numbers = Array.from({ length: count }, (_, i) => i + 1);
  const [from, to] = [0, 1].map(() => element("div", { className: "cells" }));
  const says = caption();
  const lowered = listing();
  let width;

  const place = (position, columns) => `[${Math.floor(position / columns)} ${position % columns}]`;
  function point(position) {
    const number = Number(to.children[position].textContent);
    press([...to.children], position);
    [...from.children].forEach((cell, i) => cell.classList.toggle("chosen", i + 1 === number));
    says.textContent = `y${place(position, width)} is ` + (number
      ? `x${place(number - 1, shape[1])}, at offset ${number - 1} in the buffer.`
      : "in the border: a zero that is not in memory.");
  }

  const update = latestOnly(async (signal) => {
    const buffer = `buffer [${shape.join(" ")}] slot=0 dtype=i32 data=[${numbers.join(" ")}]`;
    const program = `%x = load (${buffer})\n%y = ${op.value}`;
    const [values, lower] = await Promise.all(
      ["arrays", "show lower"].map((command) => uirc(command, program, { week, signal })));
    if (signal.aborted) {
      return;
    }
    const result = arraysOf(values).at(-1);
    width = result.shape[1];
    to.style.setProperty("--columns", width);
    to.replaceChildren(...result.elements.map(({ text }, i) =>
      Object.assign(button(text, () => point(i)), { onmouseenter: () => point(i) })));
    lowered.textContent = lower.out.replace(/^[^]*?kernel 0\n/, "").replace(/^ {4}/gm, "");
    point(1);
  });
  const op = choice(ops, update);
  from.style.setProperty("--columns", shape[1]);
  from.append(...numbers.map((number) => element("span", {}, String(number))));
  update();
  return [
    element("p", {}, "Choose an op, and point at an element of y. Below is the compiler's loop."),
    controls(labelled("%y =", op)),
    element("div", { className: "pair" }, element("div", {}, "x", from), element("div", {}, "y", to)),
    says,
    lowered,
  ];
}

// Reads `show grid`: the loops that a launch runs, the guards, and the offset that is stored to.
function launchOf(text) {
  const ops = { add: (a, b) => a + b, mul: (a, b) => a * b, cmplt: (a, b) => a < b };
  function evaluate(expression, values) {
    const words = expression.match(/[\w-]+/g);
    const take = () => {
      const word = words.shift();
      return ops[word] ? ops[word](take(), take()) : (values[word] ?? Number(word));
    };
    return take();
  }
  const size = { blocks: { x: 1, y: 1 }, threads: { x: 1, y: 1 } };
  const loops = [...text.matchAll(/for (\w+) below (\d+), (blocks|threads) along ([xy])/g)];
  loops.forEach(([, , turns, level, axis]) => (size[level][axis] = Number(turns)));
  const guards = text.match(/(?<=if ).*/g) ?? [];
  const [, offset] = text.match(/result\[(.*?)\] =/);

  // `at` has the form of `size`. Gives null for a spare thread.
  function elementOf(at) {
    const values = Object.fromEntries(loops.map(([, name, , level, axis]) => [name, at[level][axis]]));
    return guards.every((guard) => evaluate(guard, values)) ? evaluate(offset, values) : null;
  }
  return { ...size, elementOf };
}

function gridFigure({ rows, columns, week }) {
  const CELL = 16;
  const canvas = element("canvas", { tabIndex: 0, role: "img", ariaLabel: "A launch's threads" });
  const [summary, says] = [caption(), caption()];
  let launch, across, down;
  let [pointedX, pointedY] = [0, 0];

  const threadAt = (x, y) => ({
    blocks: { x: Math.floor(x / launch.threads.x), y: Math.floor(y / launch.threads.y) },
    threads: { x: x % launch.threads.x, y: y % launch.threads.y },
  });

  function draw() {
    Object.assign(canvas, { width: across * CELL, height: down * CELL });
    canvas.style.width = `${(across * CELL) / 2}px`;
    const pen = canvas.getContext("2d");
    let spare = 0;
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) {
        const at = threadAt(x, y);
        const isSpare = launch.elementOf(at) === null;
        const shades = isSpare ? ["#88888838", "#88888870"] : ["#5c6bc0", "#26a69a"];
        pen.fillStyle = shades[(at.blocks.x + at.blocks.y) % 2];
        pen.fillRect(x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2);
        spare += isSpare;
      }
    }
    const { blocks, threads } = launch;
    summary.textContent = `A grid of ${blocks.x} by ${blocks.y} blocks, each of ${threads.x} by ` +
      `${threads.y} threads. Of ${across * down} threads, ${spare} are spare, and drawn grey.`;
    return pen.getImageData(0, 0, canvas.width, canvas.height);
  }

  let picture;
  function point(x, y) {
    pointedX = Math.max(0, Math.min(Math.floor(x), across - 1));
    pointedY = Math.max(0, Math.min(Math.floor(y), down - 1));
    const pen = canvas.getContext("2d");
    pen.putImageData(picture, 0, 0);
    pen.fillStyle = "#ff9100";
    pen.fillRect(pointedX * CELL - 3, pointedY * CELL - 3, CELL + 6, CELL + 6);
    const at = threadAt(pointedX, pointedY);
    const offset = launch.elementOf(at);
    says.textContent = `Block ${at.blocks.x}, ${at.blocks.y}; thread ${at.threads.x}, ${at.threads.y}: ` +
      (offset === null ? "it fails a guard, and does nothing." : `it computes element ${offset}.`);
  }
  canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) =>
    launch && point((offsetX / canvas.clientWidth) * across, (offsetY / canvas.clientHeight) * down);
  canvas.onkeydown = (event) => {
    const step = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] }[event.key.slice(5)];
    if (step && launch) {
      event.preventDefault();
      point(pointedX + step[0], pointedY + step[1]);
    }
  };

  const update = latestOnly(async (signal) => {
    const [height, width] = sliders.map((slider, i) => (counts[i].value = slider.value));
    const program = `%row = buffer [${height} 1] slot=0 dtype=i32\n` +
      `%column = buffer ${width} slot=1 dtype=i32\n%product = mul %row %column`;
    const { out } = await uirc("show grid --target cuda", program, { week, signal });
    if (!signal.aborted) {
      launch = launchOf(out);
      [across, down] = ["x", "y"].map((axis) => launch.blocks[axis] * launch.threads[axis]);
      picture = draw();
      point(pointedX, pointedY);
    }
  });
  const slider = (max, value) => element("input", { type: "range", min: 2, max, value, oninput: update });
  const sliders = [slider(64, rows), slider(128, columns)];
  const counts = sliders.map(() => element("output"));
  update();
  return [
    element("p", {}, "Resize the table, and the compiler chooses a launch. Point at a thread."),
    controls(["Rows", "Columns"].map((name, i) => labelled(name, sliders[i], counts[i]))),
    summary,
    canvas,
    says,
  ];
}

const FIGURES = {
  float: floatFigure,
  stages: stagesFigure,
  rewrites: rewritesFigure,
  movement: movementFigure,
  grid: gridFigure,
};

for (const frame of document.querySelectorAll(".figure")) {
  const figure = JSON.parse(frame.dataset.figure);
  frame.id = `${figure.kind}-figure`;
  frame.append(element("p", { className: "title" }, figure.title), ...FIGURES[figure.kind](figure));
}
