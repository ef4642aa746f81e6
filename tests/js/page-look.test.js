// How report.html looks, with a live game's results.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, TABLET, expectAccessible, expectWholeLabels, hasFocus, says, visit } from "./browser.js";
import { audit, read } from "./support.js";

const CONFIG = `[[pack]]\nname = "the-long-named-campaign-of-spring"\npath = "l.json"
[pack.telemetry]\nfile = "e.csv"\noutcome = "won"\nwin = 1\nloss = 0\nplayer = "who"\n`;
const LARGE = { id: "large", game: "block", board: ["rrrrrrrrr.", ...Array(9).fill("..........")], objective: { lines: 1 }, batches: [["#", "#", "#"]] };

/** Half of the players leave at the fifth level, and arm B loses the third more often. */
function liveAudit() {
  const levels = [...read("tests/data/pacing/spike.json"), LARGE, ...[1, 2, 3].map((id) => ({ id: `lost-${id}`, bottles: [[1]] }))];
  const rows = ["who,level,won,variant"];
  for (let player = 0; player < 400; player++) {
    for (const [place, { id }] of levels.slice(0, 30).entries()) {
      const row = (isWon) => rows.push(`u${player},${id},${Number(isWon)},${"AB"[player % 2]}`);
      if ((player + 7 * place) % 5 === 0 || (place === 2 && player % 2 === 1)) row(false);
      if (place === 4 && player < 200 && row(false)) break;
      row(true);
    }
  }
  return audit({ "config.toml": CONFIG, "l.json": JSON.stringify(levels), "e.csv": rows.join("\n") });
}

const file = pathToFileURL(join(liveAudit().folder, "reports/report.html")).href;

test("the funnel leads to the level where players leave, and the arms are compared", async (t) => {
  const page = await visit(t, file, file);
  await says(page, "#tests-summary", "differ on 1 level");
  await says(page, "#arms tr", /^B.*−\d+\.\d points \(.*\): differs/);
  assert.equal(await page.textContent("#arms a"), "p03");
  await page.click('figure.wide[data-shows="reached"] path[data-place]', { force: true });
  await says(page, "#level-title", "p05");
  await says(page, "#level-findings", "leave without a win");
});

test("Show more hands the focus to the first finding that it adds", async (t) => {
  const page = await visit(t, file, file);
  await page.locator("#more-findings").press("Enter");
  await hasFocus(page, "#findings li:nth-child(6)");
});

test("Watch plays a level to its end, and the solver's figures wait behind Details", async (t) => {
  const page = await visit(t, `${file}#id=large`, file);
  await page.click("#watch");
  await says(page, "#outcome", "Won in 1 move");
  assert.doesNotMatch(await page.innerText("#level"), /\bnodes?\b|\bslot \d/);
  await page.getByText("Details").click();
  await says(page, "#level-details", "node");
});

for (const [size, options] of Object.entries({ DESKTOP, TABLET, PHONE })) {
  test(`on a ${size.toLowerCase()} nothing is cut off or covered, and axe finds nothing serious`, async (t) => {
    for (const colorScheme of ["light", "dark"]) {
      const page = await visit(t, file, file, { ...options, colorScheme });
      await expectWholeLabels(page);
      await expectAccessible(page);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= options.viewport.width);
      await page.click("#levels a >> text=large");
      await page.locator("#step").press("End");
      const [deck, stage, caption] = await Promise.all([".deck", "#stage", ".caption"].map((it) => page.locator(it).boundingBox()));
      assert.ok(deck.y + deck.height <= stage.y && stage.y + stage.height <= caption.y);
      assert.ok(await page.locator(".caption").evaluate((it) => it.scrollHeight <= it.clientHeight));
      await expectAccessible(page);
    }
  });
}
