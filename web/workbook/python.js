// Runs code in a worker, one request after another. The worker stops runaway Python by itself, and
// is ended from here only when it falls silent.
const SECONDS_TO_RUN = 5;
const SECONDS_OF_GRACE = 3;
const SECONDS_TO_LOAD = 180;
const MILLISECONDS_BETWEEN_OUTPUTS = 50;

/**
 * @typedef {object} Reply
 * @property {boolean | null} [passed]
 * @property {string} message
 * @property {string[]} [faults] What went wrong in each box, apart from the verdict.
 * @property {boolean} [unavailable] The page cannot judge this, and the notebook can.
 *
 * @typedef {object} Request
 * @property {import("./standing.js").Code[]} boxes
 * @property {string} key Empty to run the code without checking it.
 *
 * @typedef {object} DataFile A file of the handout, which the code may read.
 * @property {string} name Its path from the notebook.
 * @property {string} address
 *
 * @typedef {object} Listener
 * @property {(words: string) => void} onStatus
 * @property {(text: string) => void} onOutput
 */

/** @param {string} cause */
const unavailable = (cause) => ({ unavailable: true, message: `${cause}, or use the notebook.` });

/**
 * @param {() => Worker} newWorker
 * @param {{ pyodide: string, numpy: string, files?: DataFile[] }} sources
 */
export function python(newWorker, sources) {
  /** @type {Worker | null} */
  let worker = null;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /**
   * @param {Request} request
   * @param {Listener} listener
   * @returns {Promise<Reply>}
   */
  const ask = (request, { onStatus, onOutput }) =>
    new Promise((resolve) => {
      worker ??= newWorker();
      const own = worker;
      let loading = "Python";
      let box = request.boxes.length - 1;
      /** @type {ReturnType<typeof setTimeout>} */
      let timer;

      // A loop may print thousands of times a second, and the page cannot be redrawn for each.
      let unshown = "";
      function showOutput() {
        if (unshown) onOutput(unshown);
        unshown = "";
      }

      /** @param {boolean} silent */
      function giveUp(silent) {
        showOutput();
        clearTimeout(timer);
        own.onmessage = null;
        own.terminate();
        worker = null;
        const from = new URL(sources.pyodide).host;
        const where = `The code in the box for \`${request.boxes[box].name}\``;
        const message = silent
          ? `Stopped after ${SECONDS_TO_RUN} seconds. ${where} did not finish.`
          : `${where} made Python crash. It will start afresh on the next run.`;
        resolve(
          loading
            ? unavailable(`${loading} could not be loaded from ${from}. Check your network`)
            : { passed: false, message },
        );
      }
      /** @param {number} seconds */
      function allow(seconds) {
        clearTimeout(timer);
        timer = setTimeout(() => giveUp(true), seconds * 1000);
      }

      own.onerror = () => giveUp(false);
      own.onmessage = ({ data }) => {
        if ("output" in data) {
          if (!unshown) setTimeout(showOutput, MILLISECONDS_BETWEEN_OUTPUTS);
          unshown += data.output;
        } else if ("loading" in data) {
          loading = data.loading;
          onStatus(`Starting ${loading}. The first time, this downloads about ${data.size}…`);
          allow(SECONDS_TO_LOAD);
        } else if ("fetching" in data) {
          onStatus(`Fetching ${data.fetching}…`);
          allow(SECONDS_TO_LOAD);
        } else if ("unfetched" in data) {
          clearTimeout(timer);
          const cause = `The file \`${data.unfetched}\` could not be fetched from this site`;
          resolve(unavailable(`${cause}. Check your network and that you are signed in`));
        } else if ("box" in data) {
          [loading, box] = ["", data.box];
          onStatus("Running…");
          allow(SECONDS_TO_RUN + SECONDS_OF_GRACE);
        } else if ("reply" in data) {
          showOutput();
          clearTimeout(timer);
          resolve(data.reply);
        } else {
          giveUp(false);
        }
      };
      allow(SECONDS_TO_LOAD);
      own.postMessage({ ...sources, request: { ...request, seconds: SECONDS_TO_RUN } });
    });

  /**
   * @param {Request} request
   * @param {Listener} listener
   * @returns {Promise<Reply>}
   */
  return function run(request, listener) {
    const reply = queue
      .then(() => ask(request, listener))
      .catch(() =>
        unavailable(
          location.protocol === "file:"
            ? "Python cannot start in a page opened straight from the disk. Serve the book with `cutline serve`"
            : "This browser does not let the page start Python. Try another",
        ),
      );
    queue = reply;
    return reply;
  };
}
