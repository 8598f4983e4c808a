// Runs Python off the page's thread, so that no deal, hint or solve can freeze the page.
import { loadPyodide } from "./pyodide/pyodide.mjs";

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
  return response;
}

async function start() {
  const [pyodide, wheels, source] = await Promise.all([
    loadPyodide(),
    download("wheels.json").then((response) => response.json()),
    download("session.py").then((response) => response.text()),
  ]);
  await pyodide.loadPackage(wheels.map((name) => new URL(name, location).href));
  pyodide.runPython(source);
  return pyodide.runPython("Session()");
}

const session = start();

// Both ways go as JSON text, which also turns null into None.
onmessage = async ({ data: request }) => {
  try {
    postMessage({ reply: (await session).answer(request) });
  } catch (error) {
    console.error(error);
    postMessage({ failure: String(error.message).trim().split("\n").at(-1) });
  }
};
