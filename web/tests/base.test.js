import assert from "node:assert/strict";
import { test } from "node:test";
import { grouped } from "../parts/base.js";

test("counts are grouped as Intl groups them", () => {
  const intl = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
  const whole = [0, 7, 999, 1000, 1001, 20_030, 999_999, 1_000_000, 1_002_003, 2 ** 53 - 1];
  const others = [-1, -1234, 0.5, 999.999, 1234.567, 1e21, Infinity, NaN];
  for (const count of [...whole, ...others]) assert.equal(grouped(count), intl.format(count));
});
