// The page's line to the worker. Requests are answered in the order they were made.
const worker = new Worker("worker.js", { type: "module" });
const waiting = [];
let broken = null;

/** Calls a method of Session in session.py, and resolves to its reply. */
export function ask(action, ...args) {
  if (broken) return Promise.reject(broken);
  worker.postMessage(JSON.stringify([action, ...args]));
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

export const isBusy = () => waiting.length > 0;

worker.onmessage = ({ data: { reply, failure } }) => {
  const { resolve, reject } = waiting.shift();
  if (reply) resolve(JSON.parse(reply));
  else reject(new Error(failure));
};

worker.onerror = (event) => {
  broken = new Error(event.message ?? "Python could not be loaded");
  for (const { reject } of waiting.splice(0)) reject(broken);
};
