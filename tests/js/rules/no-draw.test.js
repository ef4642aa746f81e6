import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "../browser.js";
import { edit } from "../editing.js";

test("a level with no drawn pieces gets a short last batch, runs out of pieces, and is saved", async (t) => {
  const level = { game: "block", board: ["rr..", "....", "....", "...."], objective: { lines: 1 }, batches: [["##", "#", "#"]] };
  const editor = await edit(t, { "pack/a.json": JSON.stringify(level) });
  const { page, press, table, verdict } = editor;
  await press("Batch 1, piece 2");
  await press("Remove the piece");
  await press("Remove the piece");
  await verdict("Invalid");
  await editor.field("Later pieces").selectOption("none");
  await verdict("Solvable in 1 move");

  await press("Play");
  await table(1, 1, 0).click();
  await table(0, 3, 0).click();
  await says(page, "#fate", "no piece is left");
  await press("Save");
  await editor.saved();
  assert.deepEqual(JSON.parse(editor.file("pack/a.json")), { ...level, batches: [["##"]], draw: "none" });
});
