// A whole game: slide over the ice until a wall stops you, and pick up every gem on the way.

import { serve } from "../../kits/levelaudit.mjs";

/** @typedef {{map: string[], row: number, column: number}} State */

/** @type {Record<string, [number, number]>} */
const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

/** @param {State} state @param {string} move */
const isOpen = ({ map, row, column }, move) => (map[row + STEPS[move][0]]?.[column + STEPS[move][1]] ?? "#") !== "#";

/** @param {string[]} map @param {number} row @param {number} column @param {string} tile */
const withTile = (map, row, column, tile) => map.with(row, [...map[row]].with(column, tile).join(""));

serve({
  /** @param {{map: string[]}} level @returns {State} */
  load({ map }) {
    const row = map.findIndex((line) => line.includes("@"));
    return { map: map.map((line) => line.replace("@", ".")), row, column: map[row].indexOf("@") };
  },
  moves: (state) => Object.keys(STEPS).filter((move) => isOpen(state, move)),
  play(state, move) {
    while (isOpen(state, move)) {
      state.row += STEPS[move][0];
      state.column += STEPS[move][1];
      state.map = withTile(state.map, state.row, state.column, ".");
    }
  },
  won: ({ map }) => !map.join("").includes("*"),

  // The rest is optional. This draws the level, and lets `levelaudit fix` add or remove a wall.
  rows: ({ map, row, column }) => withTile(map, row, column, "@"),
  edits: ({ map }) =>
    map.flatMap((line, row) =>
      [...line.matchAll(/[.#]/g)].map(({ 0: tile, index: column }) => ({
        what: `${tile === "#" ? "remove the" : "put a"} wall at row ${row}, column ${column}`,
        level: { map: withTile(map, row, column, tile === "#" ? "." : "#") },
      })),
    ),
});
