// How the editor looks, at each size and for each kind of user.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, TABLET, expectAccessible, expectWholeLabels, hasFocus, says } from "./browser.js";
import { edit } from "./editing.js";
import { read, text } from "./support.js";

const packOf = (level) => ({ "pack/a.json": JSON.stringify(level) });
const SPECIAL = {
  capacity: 2,
  bottles: [["red", "blue"], ["blue", "red"], { layers: ["green", "green"], opens: { color: "red" } }, { layers: [], only: "blue" }, []],
  bombs: [{ color: "red", fuse: 5 }],
};
const chapter = () => Object.fromEntries([20, 21, 22].map((number) => [`pack/${number}.json`, text(`packs/sort/chapter-01/s-0${number}.json`)]));

test("a curtain and a one-color bottle have their colors, and a bomb its count", async (t) => {
  const { page, press, table, canvas, verdict } = await edit(t, packOf(SPECIAL));
  await verdict("Solvable");
  const [red, blue] = await Promise.all([1, 0].map((row) => canvas(0, row).locator("rect").getAttribute("fill")));
  assert.deepEqual([await page.getAttribute("#canvas .closed", "fill"), await page.getAttribute("#canvas .tint", "stroke")], [red, blue]);
  await says(page, "#canvas", "only: blue");
  await press("Play");
  await says(page, "#hand .bomb b", "5");
  await table(0, 0).click();
  await table(3, 0).click();
  await says(page, "#hand .bomb b", "4");
});

test("items are icons that differ in shape", async (t) => {
  const items = ["star", "thing", "other"].map((item, col) => ({ item, row: 0, col }));
  const level = { game: "block", board: ["rrr.", "....", "....", "...."], items, objective: { lines: 1 } };
  const { page, canvas, verdict } = await edit(t, packOf(level));
  await verdict("Solvable");
  const outlines = await Promise.all([0, 1, 2].map((column) => canvas(0, 0, column).locator(".icon").getAttribute("d")));
  assert.deepEqual([new Set(outlines).size, await page.locator("#build .signs .icon").count()], [3, 3]);
});

for (const [reducedMotion, moves] of [["no-preference", true], ["reduce", false]]) {
  test(`with ${reducedMotion} for motion, pours and clears ${moves ? "move" : "stand still"}`, async (t) => {
    for (const [level, name] of [[SPECIAL, "flow"], [read("packs/block/chapter-01/b-001.json"), "burst"]]) {
      const { page, press, verdict } = await edit(t, packOf(level), { browser: { reducedMotion } });
      await verdict("Solvable");
      await press("Solution");
      const names = await page.locator("#forward").evaluate((forward) => {
        forward.click();
        return document.getAnimations().map((it) => it.animationName);
      });
      assert.deepEqual([names.includes(name), names.length > 0], [moves, moves]);
    }
  });
}

for (const [size, browser] of Object.entries({ DESKTOP, TABLET: { ...TABLET, colorScheme: "dark" }, PHONE })) {
  test(`on a ${size.toLowerCase()} the verdict, its reason and the next step are in view, and each pane is accessible`, async (t) => {
    const { page, press, type, verdict } = await edit(t, chapter(), { browser });
    await type("Move limit", 2);
    await verdict("Unsolvable");
    await page.locator(".mend").first().waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    const [card, next] = await Promise.all(["#verdict", "#verdict .next"].map((it) => page.locator(it).first().boundingBox()));
    assert.ok(next.y + next.height <= Math.min(card.y + card.height, browser.viewport.height));
    assert.doesNotMatch(await page.innerText("#work"), /\bnodes?\b|\bslot \d|bound/);
    await press("Undo");
    await page.locator("#curve:not([inert]) svg").waitFor();
    await expectWholeLabels(page);
    for (const pane of ["Build", "Play", "Solution"]) {
      await press(pane);
      await expectAccessible(page);
    }
  });
}

test("the first color is a few Tabs away, and the focus stays in the list of moves", async (t) => {
  const { page, press, field, verdict } = await edit(t, chapter());
  await verdict("Solvable");
  let tabs = 0;
  for (; !(await page.evaluate(() => document.activeElement.matches(".swatch"))); tabs++) await page.keyboard.press("Tab");
  assert.ok(tabs <= 9, `${tabs} Tabs`);
  await page.keyboard.press("ArrowRight");
  await hasFocus(page, ".swatch:nth-child(2)");

  await press("Play");
  await field("Or pick a move").focus();
  await field("Or pick a move").selectOption({ index: 1 });
  await says(page, "#fate", "After move 1");
  await hasFocus(page, '[aria-label="Or pick a move"]');
  await press("Solution");
  await page.locator("#moves button").first().press("Enter");
  await page.keyboard.press("ArrowRight");
  await hasFocus(page, "#moves li:nth-child(2)[aria-current]");
});
