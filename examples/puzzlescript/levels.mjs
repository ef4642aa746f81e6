// A reader: prints the levels of the PuzzleScript games whose scripts it is given.

import { basename, dirname } from "node:path";
import { parse } from "./game.mjs";

/** Messages between the levels have no cells. @param {string} script */
function levelsOf(script) {
  /** @type {{cells?: {getName(): string}[][]}[]} */
  const levels = parse(script).levels;
  return levels.flatMap(({ cells }, number) => {
    const id = `${basename(dirname(script))}-${number}`;
    // The engine reads the script itself. The cells are here so that a level's hash covers them.
    return cells ? [{ id, script, number, cells: cells.map((row) => row.map((tile) => tile.getName())) }] : [];
  });
}

console.log(JSON.stringify(process.argv.slice(2).flatMap(levelsOf)));
