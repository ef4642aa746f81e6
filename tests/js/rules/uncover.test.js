import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "../browser.js";
import { edit, followHints } from "../editing.js";

test("uncover is set, lengthens the win, and is saved", async (t) => {
  const bottles = [{ layers: ["red", "red"], hidden: 1 }, ["blue"], ["blue"]];
  const editor = await edit(t, { "pack/a.json": JSON.stringify({ capacity: 2, bottles }) });
  await editor.verdict("Solvable in 1 move");
  await editor.field("Every hidden layer has to be uncovered").check();
  await editor.verdict("Solvable in 3 moves");
  await editor.press("Play");
  await says(editor.page, "#hand .signs", "Every hidden layer has to be uncovered.");
  await followHints(editor);
  await says(editor.page, "#fate", "Won in 3 moves");
  await editor.press("Save");
  await editor.saved();
  assert.equal(JSON.parse(editor.file("pack/a.json")).uncover, true);
});
