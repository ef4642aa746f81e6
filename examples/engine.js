// An engine for levelaudit's protocol (docs/engine.md), for sort levels. Put your game's rules in their place.
//   engine = ["node", "engine.js"]

/** @typedef {{layers: string[], capacity: number, hidden: number[], locked: boolean}} Bottle */
/** @typedef {{bottles: Bottle[], capacity: number, pour: string, reveal: string}} Level */
/** @typedef {{from: number, to: number}} Move */

/** The visible layers of one color at the top. @param {Bottle} bottle */
function topRun({ layers, hidden }) {
  return layers.length - 1 - layers.findLastIndex((color, at) => color !== layers.at(-1) || hidden.includes(at));
}

/** Returns whether the move was legal. @param {Level} level @param {Move} move */
function pour(level, move) {
  const [from, to] = [level.bottles[move.from], level.bottles[move.to]];
  if (!from || !to || from === to || from.locked || to.locked || from.layers.length === 0) return false;
  const [run, room] = [topRun(from), to.capacity - to.layers.length];
  if (room === 0 || (to.layers.length > 0 && to.layers.at(-1) !== from.layers.at(-1))) return false;
  if (level.pour === "whole" && run > room) return false;
  const amount = level.pour === "unit" ? 1 : Math.min(run, room);
  to.layers.push(...from.layers.splice(-amount));

  const top = from.layers.length - 1;
  if (from.hidden.includes(top)) {
    const shown = level.reveal === "run" ? topRun({ ...from, hidden: [] }) : 1;
    from.hidden = from.hidden.filter((at) => at <= top - shown);
  }
  return true;
}

/** @param {Bottle} bottle */
function isSorted({ layers, capacity }) {
  return layers.length === 0 || (layers.length === capacity && layers.every((color) => color === layers[0]));
}

/** @param {{game: string, level: Level, helpers: number, moves: Move[]}} request */
function replay({ game, level, helpers, moves }) {
  if (game !== "sort") return { error: `this engine doesn't play ${game}` };
  for (let helper = 0; helper < helpers; helper++) {
    const locked = level.bottles.find((bottle) => bottle.locked);
    if (locked) locked.locked = false;
    else level.bottles.push({ layers: [], capacity: level.capacity, hidden: [], locked: false });
  }
  const steps = [];
  for (const move of moves) {
    const legal = pour(level, move);
    const won = level.bottles.every(isSorted);
    steps.push({ legal, won, state: { bottles: level.bottles.map((bottle) => [...bottle.layers]) } });
    if (!legal || won) break;
  }
  return { steps };
}

// A dynamic import works whether this file is taken for a script or for a module.
import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    const answer = message.type === "hello" ? { type: "ready", protocol: 1 } : { request: message.request, ...replay(message) };
    console.log(JSON.stringify(answer));
  });
});
