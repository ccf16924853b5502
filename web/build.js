// Write the bundles into the Python package. They are committed, so that its users need no Node.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BUILT, bundleAll } from "./bundle.js";

const files = bundleAll();
rmSync(BUILT, { recursive: true, force: true });
for (const { name, text } of files) {
  mkdirSync(dirname(join(BUILT, name)), { recursive: true });
  writeFileSync(join(BUILT, name), text);
}
