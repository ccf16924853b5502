// Runs Python away from the page, which can then stop it at any time.
let run;

async function start(pyodide) {
  const source = async (name) => {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok) throw new Error(`${name} is missing`);
    return response.text();
  };
  const [{ loadPyodide }, checking, inPage] = await Promise.all([
    import(`${pyodide}pyodide.mjs`),
    source("checking.py"),
    source("in_page.py"),
  ]);
  const python = await loadPyodide({ indexURL: pyodide });
  python.FS.writeFile("checking.py", checking);
  python.FS.writeFile("in_page.py", inPage);
  const [{ judge }, runner] = ["checking", "in_page"].map((name) => python.pyimport(name));
  run = (code, table) => JSON.parse(runner.run(code, table, judge));
}

onmessage = async ({ data }) => {
  try {
    postMessage(data.pyodide ? await start(data.pyodide).then(() => ({})) : run(data.code, data.table));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
