// Runs the Python file that this worker is named after, off the page's thread.
import { loadPyodide } from "./pyodide/pyodide.mjs";

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
  return response;
}

/** As loadPyodide, which would only log that its .wasm file failed, and then wait for ever. */
function loadOrFail() {
  return new Promise((resolve, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...wasm) => {
      const instance = instantiate(...wasm);
      instance.catch(reject);
      return instance;
    };
    loadPyodide().then(resolve, reject);
  });
}

async function start() {
  const [pyodide, wheels, source] = await Promise.all([
    loadOrFail(),
    download("wheels.json").then((response) => response.json()),
    download(`${self.name}.py`).then((response) => response.text()),
  ]);
  await pyodide.loadPackage(wheels.map((name) => new URL(name, location).href));
  pyodide.runPython(source);
  return pyodide.globals.get("answer");
}

function fail(error) {
  console.error(error);
  postMessage({ failure: String(error.message).trim().split("\n").at(-1) });
}

// Both ways go as JSON text, which also turns null into None.
start().then((answer) => {
  onmessage = ({ data: request }) => {
    try {
      postMessage({ reply: answer(request) });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({ reply: "null" });
}, fail);
