// The example engine against ours.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { audit, root, text } from "./support.js";

const engine = text("examples/engine.js");

function disagreements(source, pack) {
  const config = `[[pack]]\npath = ${JSON.stringify(join(root, pack))}\nengine = ["node", "engine.js"]\n`;
  const { report } = audit({ "config.toml": config, "engine.js": source }, "--playouts", "0");
  return JSON.parse(report("audit.json")).findings.filter((finding) => finding.code === "engine-disagrees");
}

test("as it is, it agrees under every rule and mechanic, with helpers and on failed witnesses", () => {
  const faults = ["witness-illegal", "witness-overrun", "witness-uses-help", "locked-is-not-free"];
  for (const pack of ["packs/sort", "tests/data/known/sort-small.json", "tests/data/known/sort-mechanics.json", ...faults.map((name) => `tests/data/faults/${name}`)]) {
    assert.deepEqual(disagreements(engine, pack), []);
  }
});

test("with one rule changed, the finding names the level and the move", () => {
  const [first] = disagreements(engine.replace("Math.min(run, room)", "1"), "packs/sort");
  assert.match(`${first.id}: ${first.message}`, /^s-\d+: move \d+ of the witness, \w -> \w: bottles\[\d+\] is .* in your engine/);
  const lenient = engine.replace(" || to.locked", "");
  assert.match(disagreements(lenient, "tests/data/faults/witness-uses-help")[0].message, /^move 1 .* your engine allows it/);
});

test("a game that it doesn't play is no pass", () => {
  assert.match(disagreements(engine, "packs/block/chapter-01")[0].message, /failed on b-001: .*doesn't play block/);
});
