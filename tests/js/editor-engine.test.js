// A level that a studio's own code plays, in the editor and in the report.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { says, visit } from "./browser.js";
import { edit, followHints } from "./editing.js";
import { audit, text } from "./support.js";

const rules = text("examples/ice/rules.mjs").replace("../../kits/", "./");
const LEVEL = { id: "a", map: ["@..", "..#", "*.."], theme: "night", witness: [] };
const files = (source) => ({
  "config.toml": '[[pack]]\npath = "pack"\ngame = "engine"\nengine = ["node", "rules.mjs"]\n',
  "levelaudit.mjs": text("kits/levelaudit.mjs"),
  "rules.mjs": source,
  "pack/a.json": JSON.stringify(LEVEL),
});

test("it is changed as JSON, played by hand and saved with its win", async (t) => {
  const editor = await edit(t, files(rules), { flags: [] });
  await editor.verdict("Solvable in 1 move");
  const map = ["@..", "#..", ".*#"];
  await editor.type("The level as JSON", JSON.stringify({ level: { ...LEVEL, map: ["@..", "#.#", "#*#"] } }));
  await editor.verdict("Unsolvable");
  await editor.type("The level as JSON", JSON.stringify({ level: { ...LEVEL, map } }));
  await editor.verdict("Solvable in 4 moves");
  await editor.press("Play");
  await says(editor.page, "#fate", "It can be won");
  await followHints(editor);
  await editor.press("Keep as the witness");
  await editor.press("Save");
  await editor.saved();
  assert.deepEqual(JSON.parse(editor.file("pack/a.json")), { ...LEVEL, map, witness: ["right", "down", "left", "down"] });
  assert.equal(editor.audit().levels[0].witness, "ok");
});

test("with no drawing, Play says what each move changes", async (t) => {
  const { page, press, field, verdict } = await edit(t, files(rules.replace(/^ {2}rows: .*$/m, "")), { flags: [] });
  await verdict("Solvable");
  await press("Play");
  await field("Or pick a move").selectOption({ label: "right" });
  await says(page, "#fate", "After move 1: column: 0 → 2");
});

test("the report plays the win that an engine was searched for", async (t) => {
  const file = pathToFileURL(join(audit(files(rules)).folder, "reports/report.html")).href;
  const page = await visit(t, `${file}#id=a`, file);
  await page.click("#watch");
  await says(page, "#outcome", "Won in 1 move");
  assert.equal(await page.locator("#stage [data-cell]").count(), 9);
});
