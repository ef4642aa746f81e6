// Any PuzzleScript game that is played in turns, through the engine in the npm package `puzzlescript`.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

// The package's types hide what a state is saved from, and it has no entry point for its LevelEngine.
const fromPackage = createRequire(import.meta.url);
const { Parser } = fromPackage("puzzlescript");
const { LevelEngine } = fromPackage("puzzlescript/lib/engine");
const { resetRandomSeed } = fromPackage("puzzlescript/lib/util");

/** @typedef {{script: string, number: number, cells: string[][]}} Level */
/** @typedef {{cells: number[][][], isWon: boolean}} State Each cell has the indexes of its sprites. */

const BUTTONS = ["UP", "DOWN", "LEFT", "RIGHT", "ACTION"];
/** Some games repeat `again` for ever, to animate something. */
const MOST_TICKS = 200;

/** @type {any} */
let engine;
/** @type {Map<unknown, number>} */
let indexes;

/** @type {{script: string, data: any} | undefined} */
let parsed;

/** It is slow, so the last game is kept. @param {string} script */
export function parse(script) {
  if (parsed?.script !== script) parsed = { script, data: Parser.parse(readFileSync(script, "utf8")).data };
  return parsed.data;
}

/** @returns {State} */
function save(isWon = false) {
  const sprites = (/** @type {Set<unknown>} */ cell) =>
    [...cell].map((it) => Number(indexes.get(it))).sort((a, b) => a - b);
  return { cells: engine.createSnapshot().map((/** @type {Set<unknown>[]} */ row) => row.map(sprites)), isWon };
}

/** Runs the rules until they are at rest. A move that restarts the level leads nowhere. */
function settle() {
  for (let ticks = 1; ; ticks++) {
    const { isWinning, hasRestart } = engine.tick();
    if (hasRestart) return false;
    if (isWinning || !engine.hasAgain() || ticks === MOST_TICKS) return save(isWinning);
  }
}

/** @type {import("../../kits/levelaudit.mjs").Rules<Level, State, string>} */
export const rules = {
  load({ script, number }) {
    engine = new LevelEngine(parse(script));
    indexes = new Map(
      engine.gameData.objects.map((/** @type {unknown} */ sprite, /** @type {number} */ at) => [sprite, at]),
    );
    engine.setLevel(number);
    return (engine.hasAgain() && settle()) || save();
  },
  moves: () => (engine.gameData.metadata.noAction ? BUTTONS.slice(0, -1) : BUTTONS),
  play({ cells }, button) {
    const { objects } = engine.gameData;
    engine.applySnapshot(cells.map((row) => row.map((cell) => new Set(cell.map((at) => objects[at])))));
    Object.assign(engine, { undoStack: [], hasAgainThatNeedsToRun: false });
    // Play has to repeat. So a game with `random` is audited with the same luck in every move.
    resetRandomSeed();
    engine.press(button);
    return settle();
  },
  won: ({ isWon }) => isWon,
  rows({ cells }) {
    const { objects } = engine.gameData;
    const layer = (/** @type {number} */ at) => objects[at].getCollisionLayer().id;
    const top = (/** @type {number[]} */ cell) => objects[cell.toSorted((a, b) => layer(b) - layer(a))[0]];
    return cells.map((row) => row.map((cell) => (cell.length > 1 ? top(cell).getName()[0] : " ")).join(""));
  },
};
