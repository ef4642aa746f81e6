// An engine for levelaudit's protocol (docs/engine.md), for sort levels. Put your game's rules in their place.
//   engine = ["node", "engine.js"]

/** @typedef {{color: string | null, finished: number | null, bottles: number[]}} Gate */
/** @typedef {{layers: string[], capacity: number, hidden: number[], locked: boolean, only?: string, role?: string, opens?: Gate}} Bottle */
/** @typedef {{bottles: Bottle[], capacity: number, pour: string, reveal: string, finished?: string, onto?: string, emptied?: number}} Level */
/** @typedef {{from: number, to: number}} Move */

/** The visible layers of one color at the top. @param {Bottle} bottle */
function topRun({ layers, hidden }) {
  return layers.length - 1 - layers.findLastIndex((color, at) => color !== layers.at(-1) || hidden.includes(at));
}

/** Returns whether the move was legal. @param {Level} level @param {Move} move */
function pour(level, move) {
  const [from, to] = [level.bottles[move.from], level.bottles[move.to]];
  if (!from || !to || from === to || from.locked || to.locked || from.layers.length === 0) return false;
  if (from.opens || to.opens || from.role === "sink" || to.role === "source") return false;
  if (level.finished === "capped" && isFinished(from)) return false;
  const color = from.layers.at(-1);
  if (to.only !== undefined && to.only !== color) return false;
  const [run, room] = [topRun(from), to.capacity - to.layers.length];
  if (room === 0 || (to.layers.length > 0 && to.layers.at(-1) !== color && level.onto !== "any")) return false;
  if (level.pour === "whole" && run > room) return false;
  const amount = level.pour === "unit" ? 1 : Math.min(run, room);
  to.layers.push(...from.layers.splice(-amount));

  const top = from.layers.length - 1;
  if (from.hidden.includes(top)) {
    const shown = level.reveal === "run" ? topRun({ ...from, hidden: [] }) : 1;
    from.hidden = from.hidden.filter((at) => at <= top - shown);
  }
  settle(level);
  return true;
}

/** @param {Bottle} bottle */
function isSorted({ layers, capacity, only, role }) {
  if (layers.length === 0) return true;
  if (role === "source" || role === "storage") return false;
  return layers.length === capacity && layers.every((color) => color === (only ?? layers[0]));
}

/** @param {Bottle} bottle */
function isFinished(bottle) {
  return !bottle.opens && bottle.layers.length > 0 && isSorted(bottle);
}

/** Opens what can open, and then empties what is finished. @param {Level} level */
function settle(level) {
  const finished = level.bottles.filter(isFinished);
  const count = finished.length + (level.emptied ?? 0);
  const isMet = (/** @type {Gate} */ gate) =>
    count >= (gate.finished ?? Infinity) ||
    finished.some((bottle) => bottle.layers[0] === gate.color || gate.bottles.includes(level.bottles.indexOf(bottle)));
  const opening = level.bottles.find((bottle) => bottle.opens && isMet(bottle.opens));
  if (opening) {
    delete opening.opens;
    settle(level);
  } else if (level.finished === "empties") {
    for (const bottle of finished) Object.assign(bottle, { layers: [], hidden: [] });
    level.emptied = count;
  }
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
