// Unpacks what recording.rs has packed.

import { iconsFor } from "./icons.js";

/** @import {Icon} from "./icons.js" */
/** @typedef {{panel: number, top: number, left: number, rows: number, columns: number}} Area */
/** @typedef {{frame: number, message: string, areas: Area[]}} Fault */
/**
 * @typedef {{key: string, name: string, stage: [number, number], frames: string, notes: [number, number][],
 *   cleared: [number, Area[]][], countdowns?: {color: ?number, moves: number}[][], isWon: boolean, isHelped?: boolean, isOfDeal?: boolean,
 *   fault: ?Fault}} Recording
 */
/** @typedef {[column: number, top: number]} Spot Where the designer put a panel. */
/** @typedef {[frame: string, label: string, note: ?string, color: ?number, columns: number, rows: number, spot: ?Spot]} PackedPanel */
/** @typedef {[colors: [name: string, rgb: number[]][], items: string[], notes: string[]]} PackedStage */

/** @typedef {{frame: string, label: string, note: ?string, color?: Color, columns: number, rows: number, spot: ?Spot}} Panel */
/** @typedef {{name: string, rgb: number[]}} Color */
/** @typedef {{icon: Icon, name: string}} Item */
/** @typedef {{color?: Color, moves: number}} Countdown */
/** @typedef {{panels: Panel[], items: Item[], notes: string[]}} Stage */
/** @typedef {{color?: Color, item?: Item, isHidden?: boolean, isClosed?: boolean}} Cell */
/** @typedef {{move: string, status: string, cells: Cell[], notes: string[], cleared: Area[], countdowns: Countdown[]}} Frame */
/** @typedef {{key: string, name: string, stage: Stage, frames: Frame[], isWon: boolean, isHelped?: boolean, isOfDeal?: boolean, fault: ?Fault}} Play */

/** A cell's code, as `Cell` in stage.rs packs it. */
const COLOR_BITS = 0x7f;
const HIDDEN_BIT = 0x80;
const ITEM_SHIFT = 8;
const ITEM_BITS = 0x7f;
const CLOSED_BIT = 0x8000;

/** A frame's numbers, as frames.rs writes them. */
const BASE = 32;
const LAST_DIGITS = "?".charCodeAt(0);

/** @param {string} frame */
function numbersIn(frame) {
  const numbers = [];
  let number = 0;
  let place = 1;
  for (const letter of frame) {
    const digit = letter.charCodeAt(0) - LAST_DIGITS;
    number += (digit % BASE) * place;
    place *= BASE;
    if (digit < BASE) {
      numbers.push(number);
      [number, place] = [0, 1];
    }
  }
  return numbers;
}

/** @param {number} code @param {Color[]} colors @param {Item[]} items @returns {Cell} */
function unpackCell(code, colors, items) {
  return {
    color: colors[(code & COLOR_BITS) - 1],
    item: items[((code >> ITEM_SHIFT) & ITEM_BITS) - 1],
    isHidden: (code & HIDDEN_BIT) !== 0,
    isClosed: (code & CLOSED_BIT) !== 0,
  };
}

/**
 * A cell that a move leaves alone is the same object in both frames.
 * @param {Recording} recording
 * @param {string[]} texts
 * @returns {Play}
 */
export function unpack(recording, texts) {
  /** @type {PackedPanel[]} */
  const packedPanels = JSON.parse(texts[recording.stage[0]]);
  /** @type {PackedStage} */
  const [packedColors, itemNames, notes] = JSON.parse(texts[recording.stage[1]]);
  const colors = packedColors.map(([name, rgb]) => ({ name, rgb }));
  const items = iconsFor(itemNames).map((icon, index) => ({ icon, name: itemNames[index] }));
  const panels = packedPanels.map(([frame, label, note, color, columns, rows, spot]) => {
    return { frame, label, note, color: colors[color ?? -1], columns, rows, spot };
  });

  /** @type {Frame[]} */
  const frames = [];
  /** @type {Cell[]} */
  let cells = panels.flatMap((panel) => Array(panel.rows * panel.columns).fill({}));
  for (const frame of recording.frames.split(" ").slice(0, -1)) {
    const [move, status, ...changes] = numbersIn(frame);
    cells = [...cells];
    for (let at = 0; at < changes.length; at += 2) cells[changes[at]] = unpackCell(changes[at + 1], colors, items);
    const running = recording.countdowns?.[frames.length] ?? [];
    const countdowns = running.map(({ color, moves }) => ({ color: colors[color ?? -1], moves }));
    frames.push({ move: texts[move], status: texts[status], cells, notes: [], cleared: [], countdowns });
  }
  for (const [move, text] of recording.notes) frames[move + 1]?.notes.push(texts[text]);
  for (const [move, areas] of recording.cleared) frames[move + 1].cleared = areas;
  const { key, name, isWon, isHelped, isOfDeal, fault } = recording;
  return { key, name, stage: { panels, items, notes }, frames, isWon, isHelped, isOfDeal, fault };
}
