// Runs Python away from the page. python.js is the other end of these messages.
const SIGINT = 2;
const SECONDS_TO_FETCH_A_FILE = 60;

/** @type {any} */
let python;
let deadline = Infinity;
let hasNumpy = false;
/** @type {Map<string, Uint8Array>} The handout's files that have been fetched, by name. */
const fetched = new Map();

// Pyodide only logs a .wasm that fails, and then waits for ever. So report the failure here, and
// spare it the commonest one: a server that gives the file the wrong type.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  try {
    const response = await source;
    return response.headers.get("Content-Type") === "application/wasm"
      ? await instantiate(response, imports)
      : await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  } catch (error) {
    postMessage({ failure: String(error) });
    throw error;
  }
};

/** @param {string} address */
async function bytes(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is missing`);
  return response.arrayBuffer();
}

/** @param {string} pyodide */
async function start(pyodide) {
  postMessage({ loading: "Python", size: "14 MB" });
  const [{ loadPyodide }, checker] = await Promise.all([
    import(`${pyodide}pyodide.mjs`),
    bytes(new URL("checker.zip", import.meta.url).href),
    // Pyodide would wait for ever if this came back as a sign-in page, so read it here first.
    fetch(`${pyodide}pyodide-lock.json`).then((response) => response.json()),
  ]);
  python = await loadPyodide({ indexURL: pyodide });
  python.unpackArchive(checker, "zip");
  // Python polls this for Ctrl+C. A real buffer would need headers that plain hosts do not send.
  python.setInterruptBuffer({
    get 0() {
      if (performance.now() < deadline) return 0;
      deadline = performance.now() + 250; // Again, in case the code catches it.
      return SIGINT;
    },
    set 0(_cleared) {},
  });
}

/** @param {string} source A wheel's address, or a name in Pyodide's own list. */
async function addNumpy(source) {
  postMessage({ loading: "NumPy", size: "5 MB" });
  await python.loadPackage(source, { messageCallback() {} });
  python.runPython("import numpy"); // This is slow the first time, so it stays off the clock.
  hasNumpy = true;
}

/** @param {import("./python.js").DataFile} file */
async function fetchFile({ name, address }) {
  postMessage({ fetching: name });
  const signal = AbortSignal.timeout(1000 * SECONDS_TO_FETCH_A_FILE);
  // A copy from before the course changed its data would not match the answer keys.
  const response = await fetch(address, { cache: "no-cache", signal });
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  const isSignInPage = isPage && !name.endsWith(".html") && !name.endsWith(".htm");
  if (!response.ok || isSignInPage) throw new Error(`${address} is missing`);
  fetched.set(name, new Uint8Array(await response.arrayBuffer()));
}

/**
 * Fetches each file that the code names, once. Gives the name of the first that fails, if any does.
 * @param {import("./python.js").DataFile[]} files
 * @param {import("./standing.js").Code[]} boxes
 */
async function fetchNamedFiles(files, boxes) {
  for (const file of files) {
    const isNamed = boxes.some(({ code }) => code.includes(file.name));
    if (!isNamed || fetched.has(file.name)) continue;
    try {
      await fetchFile(file);
    } catch {
      return file.name;
    }
  }
  return "";
}

/** Puts the files in Python's working folder, afresh, since an earlier run may have changed them. */
function writeFiles() {
  for (const [name, content] of fetched) {
    const path = `${python.FS.cwd()}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content);
  }
}

self.onmessage = async ({ data: { pyodide, numpy, files = [], request } }) => {
  try {
    const unfetched = await fetchNamedFiles(files, request.boxes);
    if (unfetched) return postMessage({ unfetched });
    if (!python) await start(pyodide);
    writeFiles();
    if (
      numpy &&
      !hasNumpy &&
      /\bnumpy\b/.test(JSON.stringify(request.boxes).replaceAll("\\n", " "))
    ) {
      await addNumpy(numpy.endsWith(".whl") ? pyodide + numpy : numpy);
    }
    /** @param {string} output */
    const show = (output) => postMessage({ output });
    /** @param {number} box */
    const begin = (box) => {
      deadline = box < 0 ? Infinity : performance.now() + 1000 * request.seconds;
      if (box >= 0) postMessage({ box });
    };
    const { run } = python.pyimport("cutline_course.site.workbook.in_page");
    postMessage({ reply: JSON.parse(run(JSON.stringify(request), show, begin)) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
