// The form for the goal and the pieces.

import { NONE, choiceField, group, numberField, optionsOf, row } from "../../../editor/page/controls.js";
import { members } from "../../../editor/page/fields.js";
import { assign, unlessEmpty } from "../../../editor/page/values.js";
import { button, make } from "../../../report/web/dom.js";
import { drawing, pieceButton } from "./pieces.js";

/** @import {Level} from "../../../editor/page/api.js" */
/** @import {Editing} from "../../../editor/page/build.js" */
/** @import {Piece} from "./pieces.js" */

const FIRST_BATCH = ["##", "#/#", "##/##"];

/** Those on the board, on pieces and in the goal. @param {Level} level @returns {string[]} */
function itemsIn({ items, batches, catalog, objective }) {
  const placed = [
    ...(items ?? []),
    ...[...(batches ?? []).flat(), ...(catalog ?? [])].flatMap((piece) => piece.items ?? []),
  ];
  return [...new Set([...placed.map(({ item }) => String(item)), ...Object.keys(objective?.collect ?? {})])];
}

/** Those of the level and of its pack. There is always one. @param {Editing} editing @returns {string[]} */
export function itemNames({ level, opened, chosen }) {
  const names = [...new Set([...itemsIn(level), ...opened.items, ...(chosen.item ? [chosen.item] : [])])];
  return names.length > 0 ? names : ["gem"];
}

/** The one that the tool puts. @param {Editing} editing @returns {string} */
const itemInHand = (editing) => editing.chosen.item ?? itemNames(editing)[0];

/** @param {Editing} editing */
export function goal(editing) {
  const { level, opened, colorsUsed, setter } = editing;
  const slot = { label: "Goal", value: level.objective ?? {}, required: true, set: setter("objective") };
  const { clear, collect } = slot.value;
  /** @param {string} key @param {unknown} value */
  const aim = (key, value) => slot.set(assign({ ...slot.value }, key, value));
  const toCollect = (/** @type {string} */ item) => {
    const set = (number = 0) => aim("collect", unlessEmpty(assign({ ...collect }, item, number || undefined)));
    return numberField(`Collect ${item}`, collect?.[item], set, { min: 0 });
  };
  return group(
    slot.label,
    ...members(editing, opened.fields.find(({ name }) => name === "objective")?.type.of, slot),
    choiceField("Clear the color", clear, [NONE, ...optionsOf(colorsUsed)], (color) => aim("clear", color)),
    ...[...new Set([...itemsIn(level), itemInHand(editing)])].map(toCollect),
  );
}

/** @param {Editing} editing */
export function batches(editing) {
  const { level, chosen, change, choose } = editing;
  /** @type {Piece[][]} */
  const all = level.batches ?? [];
  // The list stays the same one, so that the page can tell which batch went.
  const remove = (/** @type {number} */ batch) =>
    change((own) => (all.length > 1 ? own.batches.splice(batch, 1) : delete own.batches));
  const rows = all.flatMap((pieces, batch) => [
    row(
      make("span", { class: "quiet" }, String(batch + 1)),
      ...pieces.map((_, index) => pieceButton(editing, { batch, index })),
      pieces.length < FIRST_BATCH.length &&
        button("One more piece", () => change((own) => own.batches[batch].push("#"))),
      chosen.piece?.batch === batch &&
        chosen.piece.index < pieces.length &&
        pieces.length > 1 &&
        button("Remove the piece", () => change((own) => own.batches[batch].splice(chosen.piece.index, 1))),
      button(`Remove batch ${batch + 1}`, () => remove(batch)),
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
export function catalog(editing) {
  const { level, chosen, setter, choose } = editing;
  /** @type {Piece[]} */
  const catalog = level.catalog ?? [];
  const put = (/** @type {Piece[]} */ wanted) => setter("catalog")(unlessEmpty(wanted));
  const add = () => {
    put([...catalog, "#"]);
    choose({ piece: { index: catalog.length }, corner: [0, 0] });
  };
  const index = chosen.piece?.batch === undefined ? chosen.piece?.index : undefined;
  return group(
    "The pieces that are drawn after those",
    row(
      catalog.length === 0 && make("span", { class: "quiet" }, "From the pack's catalog."),
      ...catalog.map((_, at) => pieceButton(editing, { index: at })),
      button(catalog.length === 0 ? "Start its own catalog" : "Add a piece", add),
      index < catalog.length && button("Remove the piece", () => put(catalog.filter((_, other) => other !== index))),
    ),
    drawing(editing, undefined, itemInHand(editing)),
  );
}
