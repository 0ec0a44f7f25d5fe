// The reference compiler, in WebAssembly. Each command gets a worker of its own, which is ended
// when the command is done, is stopped or takes too long. So no program can freeze the page.
"use strict";

const PROGRAM_FILE = "program.uir";
const MOST_SECONDS = 10;
const COMPILER_URL = new URL("uirc.js", document.currentScript.src);

// This function's text is the worker. It is a WASI host with one file, which is the program.
function compilerWorker() {
  const [OK, BAD_FILE, NO_ENTRY, NOT_OFFERED] = [0, 8, 44, 52];
  const [ROOT, FILE] = [3, 4];
  const MOST_OUTPUT = 1 << 20;
  const encoder = new TextEncoder();

  onmessage = async ({ data: { wasm, words, settings, program } }) => {
    const output = { 1: "", 2: "" };
    const decoders = { 1: new TextDecoder(), 2: new TextDecoder() };
    const file = encoder.encode(program);
    let memory, position;
    const bytes = (at, length) => new Uint8Array(memory.buffer, at, length);
    const load = (at) => new DataView(memory.buffer).getUint32(at, true);
    const store = (at, value) => new DataView(memory.buffer).setUint32(at, value, true);

    // The pair of calls by which a program gets its arguments, or its environment.
    function strings(name, texts) {
      const encoded = texts.map((text) => encoder.encode(`${text}\0`));
      return {
        [`${name}_sizes_get`](count, size) {
          store(count, encoded.length);
          store(size, encoded.reduce((sum, each) => sum + each.length, 0));
        },
        [`${name}_get`](pointers, at) {
          encoded.forEach((each, i) => {
            store(pointers + 4 * i, at);
            bytes(at).set(each);
            at += each.length;
          });
        },
      };
    }

    // Hands each of a call's pieces of memory to `move`, and adds up how many bytes it moved.
    function transfer(pieces, count, total, move) {
      let moved = 0;
      for (let at = pieces; at < pieces + 8 * count; at += 8) {
        moved += move(bytes(load(at), load(at + 4)));
      }
      store(total, moved);
    }

    function needsFiles() {
      throw new Error("A buffer with url= needs its file, and the playground has none. Use uirc.");
    }

    // A call that returns nothing returns 0, which is success.
    const calls = {
      ...strings("args", words),
      ...strings("environ", settings),
      fd_prestat_get(descriptor, at) {
        bytes(at, 8).set([0, 0, 0, 0, 1, 0, 0, 0]); // a folder, with a name of one byte
        return descriptor === ROOT ? OK : BAD_FILE;
      },
      fd_prestat_dir_name: (descriptor, at) => bytes(at).set(encoder.encode("/")),
      fd_fdstat_get: (descriptor, at) => void bytes(at, 24).fill(0).fill(255, 8),
      path_open(folder, lookup, name, length, how, rights, inherited, flags, opened) {
        position = 0;
        store(opened, FILE);
      },
      fd_read(descriptor, ...rest) {
        transfer(...rest, (piece) => {
          const part = file.subarray(position, position + piece.length);
          piece.set(part);
          position += part.length;
          return part.length;
        });
      },
      fd_write(descriptor, ...rest) {
        transfer(...rest, (piece) => {
          if (output[descriptor].length <= MOST_OUTPUT) {
            output[descriptor] += decoders[descriptor].decode(piece, { stream: true });
          }
          return piece.length;
        });
      },
      fd_close() {},
      proc_exit(code) {
        throw { code };
      },
    };
    // The first path that is resolved is the current folder, and any other is a buffer's file.
    // The files pass asks for the other two even if there are no files, and then ignores them.
    let paths = 0;
    const realpath = () => (paths++ === 0 ? -NO_ENTRY : needsFiles());
    const host = { realpath, folder_of: () => 0, table_new: () => 0 };

    let code = 0;
    try {
      const { instance } = await WebAssembly.instantiate(wasm, {
        wasi_snapshot_preview1: new Proxy(calls, { get: (_, f) => calls[f] ?? (() => NOT_OFFERED) }),
        host: new Proxy(host, { get: (_, name) => host[name] ?? needsFiles }),
      });
      memory = instance.exports.memory;
      instance.exports._start();
    } catch (end) {
      code = end instanceof Error ? null : end.code;
      output[2] += end.message ?? "";
    }
    const isCut = output[1].length > MOST_OUTPUT;
    const out = isCut ? `${output[1].slice(0, MOST_OUTPUT)}\n(The rest is left out.)` : output[1];
    postMessage({ code, out, error: output[2].slice(0, MOST_OUTPUT) });
  };
}

let compilerParts;
function loadCompiler() {
  return (compilerParts ??= new Promise((resolve, reject) => {
    const onload = () =>
      resolve({
        wasm: Uint8Array.from(atob(window.UIRC_WASM), (letter) => letter.charCodeAt(0)),
        script: URL.createObjectURL(new Blob([`(${compilerWorker})()`])),
      });
    document.head.append(element("script", { src: COMPILER_URL, onload, onerror: reject }));
  }));
}

// Runs `uirc COMMAND program.uir`. Gives {code, out, error}, where the code is null if it did not
// finish. With no week, the language is the latest.
async function uirc(command, program, { week, cpu = "avx2", signal } = {}) {
  const { wasm, script } = await loadCompiler();
  const worker = new Worker(script);
  const settings = [`UIR_WEEK=${week ?? ""}`, `UIR_CPU=${cpu}`, "UIR_THREADS=4"];
  const words = ["uirc", ...command.split(" "), PROGRAM_FILE];
  let timer;
  const result = await new Promise((resolve) => {
    const stop = (error) => resolve({ code: null, out: "", error });
    timer = setTimeout(stop, MOST_SECONDS * 1000, `Stopped after ${MOST_SECONDS} seconds.`);
    signal?.addEventListener("abort", () => stop("Stopped."));
    if (signal?.aborted) {
      stop("Stopped.");
    }
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage({ wasm, words, settings, program });
  });
  clearTimeout(timer);
  worker.terminate();
  return result;
}

// What the `arrays` command printed.
const arraysOf = ({ out }) => out.split("\n").filter(Boolean).map((line) => JSON.parse(line));

// Wraps `work(signal)` so that each call stops the one before, whose results are then stale.
function latestOnly(work) {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return work(controller.signal);
  };
}
