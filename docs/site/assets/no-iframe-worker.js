// A page that was opened as a file may not start a worker from another file, as the theme's search
// does. It may start one from text, so the build also keeps that worker's text in a script.
"use strict";

if (location.protocol === "file:") {
  const script = document.createElement("script");
  script.src = new URL("search-worker.js", document.currentScript.src);
  const loaded = new Promise((resolve) => (script.onload = resolve));
  document.head.append(script);

  const RealWorker = Worker;
  class SearchWorker extends EventTarget {
    worker = loaded.then(() => {
      const worker = new RealWorker(URL.createObjectURL(new Blob([window.SEARCH_WORKER])));
      worker.onmessage = ({ data }) => this.dispatchEvent(new MessageEvent("message", { data }));
      return worker;
    });
    postMessage(message) {
      this.worker.then((worker) => worker.postMessage(message));
    }
  }
  window.Worker = function (url) {
    return String(url).startsWith("blob:") ? new RealWorker(url) : new SearchWorker();
  };
}
