// The editor keeps the designer's work, and never passes an old answer off as new.

import assert from "node:assert/strict";
import { test } from "node:test";
import { INTERCEPTS, says } from "./browser.js";
import { edit } from "./editing.js";
import { text } from "./support.js";

const level = (more = "") => `{"capacity": 2, ${more}"bottles": [["red", "blue"], ["blue", "red"], []]}`;
const SMALL = { "pack/a.json": level() };

test("unsaved work outlasts a reload and a visit to another level", async (t) => {
  const { page, type, field, verdict, press, agree } = await edit(t, { ...SMALL, "pack/b.json": level('"move_limit": 9, ') });
  await type("Move limit", 2);
  await page.reload();
  await verdict("Unsolvable");
  await page.locator("#shelf details a", { hasText: "b" }).click();
  await verdict("Solvable");
  await page.locator("#unsaved a").click();
  await verdict("Unsolvable");
  await press("Discard");
  await agree("Discard");
  await verdict("Solvable");
  assert.equal(await field("Move limit").inputValue(), "");
});

test("an outside edit is followed, but never over unsaved work, and isn't overwritten unasked", async (t) => {
  const editor = await edit(t, SMALL);
  const { page, type, verdict, press, write, file } = editor;
  await verdict("Solvable");
  write("pack/a.json", level('"move_limit": 2, '));
  await verdict("Unsolvable");

  await type("Move limit", 7);
  write("pack/a.json", level('"move_limit": 8, '));
  await press("Save");
  await says(page, "#notices", "nothing was written");
  assert.equal(file("pack/a.json"), level('"move_limit": 8, '));
  await page.reload();
  await press("Keep mine");
  await press("Save");
  await editor.saved();
  assert.equal(file("pack/a.json"), level('"move_limit": 7, '));
});

test("work on a level that has gone from its file can be kept", async (t) => {
  const { type, verdict, press, write, page, level: shown } = await edit(t, SMALL);
  await type("Move limit", 7);
  write("pack/a.json", "{");
  await says(page, "#shelf", "a.json:1");
  await press("Keep my work as a new level");
  await says(page, "#title", "New sort level");
  await verdict("Solvable");
  assert.equal((await shown()).move_limit, 7);
});

test("a released level is saved only after a warning", async (t) => {
  const files = { "pack/levels.lock": text("packs/sort/levels.lock"), "pack/s-005.json": text("packs/sort/chapter-01/s-005.json") };
  const editor = await edit(t, files);
  await editor.press("Add an empty bottle");
  await editor.press("Save");
  await says(editor.page, "#dialog", "This level is released");
  await editor.agree("Cancel");
  assert.equal(editor.file("pack/s-005.json"), files["pack/s-005.json"]);
  await editor.press("Save");
  await editor.agree("Save anyway");
  await editor.saved();
  assert.notEqual(editor.file("pack/s-005.json"), files["pack/s-005.json"]);
});

test("pasted JSON is read in its own shape, and copied out in it", async (t) => {
  const { page, press, agree, field, verdict } = await edit(t, {}, { flags: [] });
  await press("Paste");
  await field("JSON").fill('{"tubes": [[1, 2]');
  await agree("Open");
  await says(page, "#dialog .error", "Line 1");
  await field("JSON").fill('{"tubes": [[1, 2, 1, 2], [2, 1, 2, 1], []], "meta": "<b>mine</b>"}');
  await agree("Open");
  await verdict("Solvable in 7 moves");
  await press("Add an empty bottle");
  await press("Copy");
  await says(page, "#dialog-title", "Copy");
  assert.equal(await field("JSON").inputValue(), '{"tubes": [[1, 2, 1, 2], [2, 1, 2, 1], [], []], "meta": "<b>mine</b>"}');
});

test("a level's place on its chapter's curve moves with it, and a neighbor opens from there", async (t) => {
  const names = ["s-001", "s-012", "s-005"];
  const files = Object.fromEntries(names.map((name) => [`pack/${name}.json`, text(`packs/sort/chapter-01/${name}.json`)]));
  const { page, press } = await edit(t, files);
  await says(page, "#standing", "Harder than 0 of 2 other levels");
  await page.locator("#curve circle:not(.ring)").last().click();
  await says(page, "#title", "s-012");
  await says(page, "#standing", "Harder than 2 of 2 other levels");
  const height = () => page.locator("#curve [data-place]").getAttribute("d");
  const before = await height();
  await press("Add an empty bottle");
  await page.locator("#curve:not([inert])").waitFor();
  assert.notEqual(await height(), before);
});

test("a slow solve shows its progress, and its answer is dropped once the level changes", INTERCEPTS, async (t) => {
  let seed = 1;
  const balls = Array.from({ length: 14 * 16 }, (_, at) => ({ color: at % 14, rank: (seed = (seed * 48271) % 2147483647) }));
  const colors = balls.sort((a, b) => a.rank - b.rank).map(({ color }) => color + 1);
  const bottles = Array.from({ length: 16 }, (_, bottle) => colors.slice(16 * bottle, 16 * bottle + 16));
  const { page, type, verdict } = await edit(t, { "pack/a.json": JSON.stringify({ capacity: 16, pour: "unit", bottles }) });
  await says(page, "#progress", "positions");

  let release;
  await page.route("**/api/check", async (route) => {
    await new Promise((resolve) => (release = resolve));
    await route.continue();
  });
  const dropped = page.waitForEvent("requestfailed");
  const held = page.waitForRequest("**/api/check");
  await type("Bottles hold", 15);
  await Promise.all([dropped, held]);
  await verdict("Checking…");
  assert.equal(await page.locator(".answer:not([inert])").count(), 0);
  release();
  await verdict("Invalid");
});

test("of two bottles that are alike, the one that is removed takes its comment with it", async (t) => {
  const file = (...bottles) => `{"capacity": 2, "bottles": [\n${bottles.map((bottle) => `  ${bottle}\n`).join("")}]}`;
  const [first, second] = ['["red", "blue"], // first', '["blue", "red"], // second'];
  const editor = await edit(t, { "pack/a.json": file(first, second, "[], // left", "[], // right") });
  await editor.verdict("Solvable");
  await editor.press("Select");
  await editor.canvas(2, 0).click();
  await editor.press("Remove it");
  await editor.page.waitForFunction(() => document.querySelectorAll("#canvas .panel").length === 3);
  await editor.press("Arrange");
  await editor.canvas(0, 0).click();
  await editor.canvas(1, 0).click();
  await editor.press("Save");
  await editor.saved();
  assert.equal(editor.file("pack/a.json"), file(second, first, "[], // right"));
});
