import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { python } from "../workbook/python.js";

const request = { boxes: [{ name: "f", code: "" }], key: "" };

function withFakeWorkers() {
  /** @type {any[]} */
  const workers = [];
  /** @type {string[]} */
  const output = [];
  const run = python(
    () => {
      workers.push({ asked: 0, ended: false });
      const worker = workers.at(-1);
      worker.postMessage = () => worker.asked++;
      worker.terminate = () => Object.assign(worker, { ended: true });
      return worker;
    },
    { pyodide: "http://127.0.0.1/", numpy: "" },
  );
  const ask = () => run(request, { onStatus() {}, onOutput: (text) => output.push(text) });
  return { workers, output, ask };
}

test("a request waits its turn, and is never dropped", async () => {
  const { workers, ask } = withFakeWorkers();
  const replies = [ask(), ask()];
  for (const [turn, message] of ["first", "second"].entries()) {
    await setImmediate();
    assert.equal(workers[0].asked, turn + 1);
    workers[0].onmessage({ data: { reply: { message } } });
    assert.equal((await replies[turn]).message, message);
  }
});

test("a silent worker is replaced, and its output is kept", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { workers, output, ask } = withFakeWorkers();
  const reply = ask();
  await setImmediate();
  for (const data of [{ box: 0 }, { output: "so far" }]) workers[0].onmessage({ data });
  t.mock.timers.tick(8000);
  assert.match((await reply).message, /^Stopped after 5 seconds/);
  ask();
  await setImmediate();
  assert.deepEqual([output, workers[0].ended, workers.length], [["so far"], true, 2]);
});

test("a failure to load is no verdict on the code", async () => {
  const { workers, ask } = withFakeWorkers();
  const reply = ask();
  await setImmediate();
  workers[0].onmessage({ data: { failure: "404" } });
  assert.equal((await reply).unavailable, true);
});
