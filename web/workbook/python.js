const SECONDS_TO_RUN = 5;
const SECONDS_TO_START = 180;

// The editors on a page share one worker, and take turns.
const shared = (window.cutlinePython ??= { worker: null, queue: Promise.resolve() });

function ask(request, seconds) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => finish({ failure: "timeout" }), seconds * 1000);
    function finish(reply) {
      clearTimeout(timer);
      if (reply.failure) {
        shared.worker.terminate();
        shared.worker = null;
      }
      resolve(reply);
    }
    shared.worker.onmessage = ({ data }) => finish(data);
    shared.worker.onerror = () => finish({ failure: "worker" });
    shared.worker.postMessage(request);
  });
}

async function attempt(code, table, onStatus) {
  if (location.protocol === "file:") {
    return { unavailable: true, message: "Python cannot start in a page opened straight from the disk. Serve the book with `cutline serve`, or use the notebook." };
  }
  if (!shared.worker) {
    onStatus("Starting Python. The first time, this downloads about 14 MB…");
    const { assets, pyodide } = window.cutlineCourse;
    shared.worker = new Worker(`${assets}python-worker.js`, { type: "module" });
    if ((await ask({ pyodide }, SECONDS_TO_START)).failure) {
      const from = new URL(pyodide).host;
      return { unavailable: true, message: `Python could not be loaded from ${from}. Check your network and try again, or use the notebook.` };
    }
  }
  onStatus("Running…");
  const reply = await ask({ code, table }, SECONDS_TO_RUN);
  if (!reply.failure) return reply;
  const message =
    reply.failure === "timeout"
      ? `Stopped after ${SECONDS_TO_RUN} seconds. Is a loop never ending?`
      : "Your code made Python crash. It will start afresh on the next run.";
  return { passed: false, message };
}

// Resolves to { passed, message, output }, or { unavailable, message }. No table means no check.
export function runPython(code, table, onStatus) {
  const refused = () => ({ unavailable: true, message: "This browser does not let the page start Python. Use the notebook." });
  return (shared.queue = shared.queue.then(() => attempt(code, table, onStatus)).catch(refused));
}
