// Lets Node import the modules as they are written, and gives them a page to draw in.
import { registerHooks } from "node:module";
import { parseHTML } from "linkedom";

registerHooks({
  load: (url, context, next) =>
    url.endsWith(".css")
      ? { format: "module", source: "", shortCircuit: true }
      : next(url, context),
});
const { window, document, Text } = parseHTML("<!doctype html><html><body></body></html>");
Object.assign(globalThis, { window, document, Text });
