// Plain water sort that speaks the least that the protocol asks for, with no kit and no hints.
// Given a number, it takes so many milliseconds for each state.

import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** @typedef {number[][]} Bottles */

const pace = Number(process.argv[2] ?? 0);
let capacity = 0;
let busy = 0;

/** @param {Bottles} bottles */
const won = (bottles) =>
  bottles.every((it) => it.length === 0 || (it.length === capacity && it.every((color) => color === it[0])));

/** @param {Bottles} bottles */
function pours(bottles) {
  /** @type {object[]} */
  const next = [];
  bottles.forEach((source, from) => {
    bottles.forEach((target, to) => {
      const color = source.at(-1);
      if (
        from === to ||
        source.length === 0 ||
        target.length === capacity ||
        (target.length > 0 && target.at(-1) !== color)
      )
        return;
      const state = bottles.map((bottle) => [...bottle]);
      while (state[from].at(-1) === color && state[to].length < capacity) state[to].push(...state[from].splice(-1));
      next.push({ move: { from, to }, state, won: won(state) });
    });
  });
  return next;
}

/** @param {{type: string, level: {bottles: Bottles, capacity: number}, states: Bottles[]}} request */
function reply({ type, level, states }) {
  if (type === "hello") return { type: "ready", protocol: 2 };
  if (type === "expand") return { next: states.map(pours) };
  if (type !== "start") return { error: "unknown request" };
  capacity = level.capacity;
  return { state: level.bottles, won: won(level.bottles) };
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const started = performance.now();
  const request = JSON.parse(line);
  const answer = JSON.stringify({ request: request.request, ...reply(request) });
  while (performance.now() < started + pace * (request.states?.length ?? 0));
  console.log(answer);
  busy += performance.now() - started;
});

if (pace > 0) process.on("exit", () => writeFileSync("busy.txt", String(busy)));
