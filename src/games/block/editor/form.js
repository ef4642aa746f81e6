// The form for the board's size, the goal and the pieces.

import {
  assign,
  choiceField,
  flagField,
  group,
  numberField,
  optionsOf,
  row,
  textField,
} from "../../../editor/page/controls.js";
import { button, make } from "../../../report/web/dom.js";
import { lettersIn, resize, sizeOf } from "./board.js";
import { drawing, thumb } from "./pieces.js";

/** @import {Level} from "../../../editor/page/api.js" */
/** @import {Editing} from "../../../editor/page/build.js" */
/** @import {Piece} from "./pieces.js" */

const FIRST_BATCH = ["##", "#/#", "##/##"];
/** The server says what is too large. This only keeps a slip of the finger from freezing the page. */
const LONGEST_SIDE = 20;

/** Those on the board, on pieces and in the goal. @param {Level} level @returns {string[]} */
export function itemsIn({ items, batches, catalog, objective }) {
  const placed = [
    ...(items ?? []),
    ...[...(batches ?? []).flat(), ...(catalog ?? [])].flatMap((piece) => piece.items ?? []),
  ];
  return [...new Set([...placed.map(({ item }) => String(item)), ...Object.keys(objective?.collect ?? {})])];
}

/** The one that the tool puts. @param {Editing} editing @returns {string} */
export const itemInHand = ({ level, opened, chosen }) => chosen.item ?? itemsIn(level)[0] ?? opened.items[0] ?? "gem";

/** @param {Editing} editing */
export function goal(editing) {
  const { level, opened, setter } = editing;
  const objective = level.objective ?? {};
  const aim = (/** @type {string} */ key) => (/** @type {unknown} */ value) => {
    const changed = { ...objective };
    assign(changed, key, value);
    setter("objective")(changed);
  };
  const collect = (/** @type {string} */ item) => (/** @type {number | undefined} */ number) => {
    const wanted = { ...objective.collect };
    assign(wanted, item, number || undefined);
    aim("collect")(Object.keys(wanted).length > 0 ? wanted : undefined);
  };
  const items = [...new Set([...itemsIn(level), itemInHand(editing)])];
  return group(
    "Goal",
    numberField("Lines", objective.lines, aim("lines"), { min: 1 }),
    numberField("Score", objective.score, aim("score"), { min: 1 }),
    choiceField("Clear the color", objective.clear, optionsOf(lettersIn(level)), aim("clear")),
    ...items.map((item) => numberField(`Collect ${item}`, objective.collect?.[item], collect(item), { min: 0 })),
    numberField("Move limit", level.move_limit, setter("move_limit"), {
      min: 1,
      placeholder: opened.rules.move_limit ?? "none",
    }),
  );
}

/** @param {Editing} editing */
export function size({ level, change }) {
  const side = (/** @type {string} */ label, /** @type {"rows" | "columns"} */ key) => {
    const set = (length = sizeOf(level)[key]) =>
      change((own) => resize(own, { ...sizeOf(own), [key]: Math.max(1, Math.min(length, LONGEST_SIDE)) }));
    return numberField(label, sizeOf(level)[key], set, { min: 1, max: LONGEST_SIDE });
  };
  return group("Board", side("Rows", "rows"), side("Columns", "columns"));
}

/** @param {Editing} editing */
export function batches(editing) {
  const { level, change, choose } = editing;
  /** @type {Piece[][]} */
  const all = level.batches ?? [];
  // The list stays the same one, so that the page can tell which batch went.
  const remove = (/** @type {number} */ batch) =>
    change((own) => (all.length > 1 ? own.batches.splice(batch, 1) : delete own.batches));
  const rows = all.flatMap((pieces, batch) => [
    row(
      make("span", { class: "quiet" }, String(batch + 1)),
      ...pieces.map((_, index) => thumb(editing, { batch, index })),
      button("Remove", () => remove(batch), {
        "aria-label": `Remove batch ${batch + 1}`,
      }),
    ),
    drawing(editing, batch, itemInHand(editing)),
  ]);
  const add = () => {
    change((own) => (own.batches ??= []).push([...FIRST_BATCH]));
    choose({ piece: { batch: all.length, index: 0 }, corner: [0, 0] });
  };
  return group("The first pieces", ...rows, row(button("Add a batch", add)));
}

/** @param {Editing} editing */
export function laterPieces(editing) {
  const { level, opened, chosen, setter, choose } = editing;
  /** @type {Piece[]} */
  const catalog = level.catalog ?? [];
  const put = (/** @type {Piece[]} */ wanted) => setter("catalog")(wanted.length > 0 ? wanted : undefined);
  const add = () => {
    put([...catalog, "#"]);
    choose({ piece: { index: catalog.length }, corner: [0, 0] });
  };
  const index = chosen.piece?.batch === undefined ? chosen.piece?.index : undefined;
  // A seed past 2^53 is written in quotes.
  const setSeed = (/** @type {string | undefined} */ text) =>
    setter("seed")(Number.isSafeInteger(Number(text)) ? Number(text) : text);
  const [usualDraw, isUsuallyFair] = [opened.rules.draw ?? "seeded", opened.rules.fair === "true"];
  const unless = (/** @type {string} */ key, /** @type {unknown} */ usual) => (/** @type {unknown} */ value) =>
    setter(key)(value === usual && !(key in opened.native) ? undefined : value);
  return group(
    "The pieces after those",
    choiceField(
      "Drawn",
      level.draw ?? usualDraw,
      [
        ["seeded", "by the seed"],
        ["random", "anew in each game"],
      ],
      unless("draw", usualDraw),
    ),
    textField("Seed", level.seed, setSeed, { inputmode: "numeric", class: "wide" }),
    numberField("Chance of an item", level.carry, setter("carry"), {
      min: 0,
      max: 1,
      step: 0.05,
      placeholder: opened.rules.carry ?? 0,
    }),
    flagField("Deal again until a piece fits", level.fair ?? isUsuallyFair, unless("fair", isUsuallyFair)),
    row(
      catalog.length === 0 && make("span", { class: "quiet" }, "From the pack's catalog."),
      ...catalog.map((_, at) => thumb(editing, { index: at })),
      button(catalog.length === 0 ? "Start its own catalog" : "Add a piece", add),
      index < catalog.length && button("Remove the piece", () => put(catalog.filter((_, other) => other !== index))),
    ),
    drawing(editing, undefined, itemInHand(editing)),
  );
}
