// What the tests of the editor do, in a designer's terms.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { says, visit } from "./browser.js";
import { auditIn, binary, folderWith, serve } from "./support.js";

/** The editor on the folder `pack`, unless there are other arguments. */
export async function edit(t, files, { flags = ["pack"], program = binary, browser } = {}) {
  const folder = folderWith(files);
  const address = await serve(t, folder, program, ...flags);
  const page = await visit(t, address, address, browser);
  const cell = (stage, panel, row, column = 0) => page.locator(`${stage} .panel`).nth(panel).locator(`[data-cell="${row},${column}"]`);
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const field = (label) => page.getByLabel(label, { exact: true });
  return {
    page,
    press,
    field,
    canvas: (...place) => cell("#canvas", ...place),
    table: (...place) => cell("#table", ...place),
    agree: (name) => press(name, page.locator("#dialog")),
    verdict: (text) => says(page, "#verdict b", text),
    saved: () => says(page, "#title", "· saved"),
    async type(label, value) {
      await field(label).fill(String(value));
      await field(label).blur();
    },
    level: async () => JSON.parse(await field("The level as JSON").inputValue()),
    file: (name) => readFileSync(join(folder, name), "utf8"),
    write: (name, text) => writeFileSync(join(folder, name), text),
    audit() {
      const { status, report } = auditIn(folder, program, ...flags);
      return { status, ...JSON.parse(report("audit.json")) };
    },
  };
}

/** Plays each hint until the level is won. */
export async function followHints({ page, press, field }) {
  for (let move = 1; !(await page.locator("#fate").textContent()).startsWith("Won"); move++) {
    await press("Hint");
    await says(page, "#fate", "Try ");
    const [, label] = (await page.locator("#fate b").textContent()).match(/Try (.*)\.$/);
    await field("Or pick a move").selectOption({ label });
    await says(page, "#fate", `After move ${move}:`);
  }
}

/** With the mouse, through the middles of these elements. */
export async function drag(page, ...stops) {
  const boxes = [];
  for (const stop of stops) {
    // The picture is drawn anew with each answer.
    let box = null;
    while (!box) box = await stop.boundingBox();
    boxes.push(box);
  }
  for (const [index, { x, y, width, height }] of boxes.entries()) {
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 20 });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}
