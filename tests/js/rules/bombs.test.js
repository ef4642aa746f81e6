import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "../browser.js";
import { edit } from "../editing.js";

test("a bomb is set, counts down in play, and is saved", async (t) => {
  const editor = await edit(t, { "pack/a.json": '{"capacity": 2, "bottles": [[1, 2], [2, 1], []]}' });
  const { page, press, field, type, table, verdict } = editor;
  await press("Add to Bombs");
  await press("Add to Bombs");
  await press("Remove entry 1 of Bombs");
  await field("Color").selectOption("2");
  await verdict("Unsolvable");
  await type("Fuse", "");
  await says(page, "#notices p", "Fuse");
  await type("Fuse", 2);
  await verdict("Solvable in 3 moves");

  await press("Play");
  await says(page, "#hand .signs", "A bomb goes off unless color 2 is finished within 2 moves.");
  await says(page, "#fate", "2 moves left to finish color 2");
  await table(0, 0).click();
  await table(2, 0).click();
  await says(page, "#fate", "1 move left to finish color 2");
  await press("Save");
  await editor.saved();
  assert.deepEqual(JSON.parse(editor.file("pack/a.json")).bombs, [{ color: 2, fuse: 2 }]);
});
