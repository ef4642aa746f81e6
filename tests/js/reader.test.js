import assert from "node:assert/strict";
import { test } from "node:test";
import { audit, text } from "./support.js";

test("the example reader's levels are audited", () => {
  const config = '[[pack]]\npath = "reader.js"\nreader = ["node", "reader.js"]\n';
  const { status, report } = audit({ "config.toml": config, "reader.js": text("examples/reader.js") });
  const levels = JSON.parse(report("audit.json")).levels.map((level) => [level.id, level.moves]);
  assert.deepEqual([status, levels], [0, [["first", 3], ["second", 4]]]);
});
