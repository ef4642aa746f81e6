// The levelaudit kit for JavaScript and TypeScript. It lets levelaudit play your levels by your game's own code.
// Copy this file into your project as it is, and call `serve` with your rules. It needs Node 18 or later.

import { createInterface } from "node:readline";

/**
 * @typedef {object} Setup
 * @property {string} id The level's ID. It is empty for a level that has been changed in memory.
 * @property {string} file Its file, from the config's folder. It is empty then too.
 * @property {number} helpers How many helpers the player is to have.
 * @property {number} seed For your random numbers. Keep the generator in the state.
 */

/**
 * A state must be plain JSON, and hold all that affects play. Equal states are searched once, so leave out a move
 * counter or a clock that doesn't affect play, or else give a `key`.
 *
 * If your game can't save its state, set `replay`. A state can then be any object: the kit loads the level again and
 * replays the moves whenever it needs one. That is slower, and needs a `key`.
 *
 * @template Level, State, Move
 * @typedef {object} Rules
 * @property {(level: Level, setup: Setup) => State} load The state before the first move.
 * @property {(state: State) => Move[]} moves Every legal move, each as a text or other JSON. With none, it is lost.
 * @property {(state: State, move: Move) => State | false | void} play Change the state, which is a copy, or return a
 *   new one. Return `false` if the move turns out to be illegal.
 * @property {(state: State) => boolean} won
 * @property {(state: State) => unknown} [key] JSON that is equal only for states that play alike.
 * @property {(state: State) => number} [estimate] About how many moves are left. It may be wrong.
 * @property {(state: State) => number} [lowerBound] No win is shorter. If this is ever too high, a proof can be false.
 * @property {(state: State) => string[]} [rows] A drawing, with a character for each cell.
 * @property {(level: Level) => {what: string, level: unknown}[]} [edits] The small changes that `fix` may make.
 * @property {number} [helpers] The most helpers that the game has.
 * @property {boolean} [replay]
 */

/** Refuses what JSON would lose without a word, such as a Set. @param {unknown} value @param {string} path */
function expectPlain(value, path) {
  const isObject = typeof value === "object" && value !== null;
  const isPlain = isObject
    ? Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value))
    : !["function", "symbol", "bigint"].includes(typeof value) && (typeof value !== "number" || Number.isFinite(value));
  if (!isPlain) throw new Error(`${path} is not plain JSON. Use arrays and plain objects there, or set replay: true.`);
  if (isObject) for (const [name, member] of Object.entries(value)) expectPlain(member, `${path}.${name}`);
}

/**
 * Answers levelaudit until it is done. From then on, `console.log` goes to standard error.
 * @template Level, State, Move
 * @param {Rules<Level, State, Move>} rules
 */
export function serve(rules) {
  const answer = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  if (rules.replay && !rules.key) throw new Error("With replay: true, the rules need a key.");

  /** @type {Setup & {level: Level}} */
  let started;
  const load = () => rules.load(structuredClone(started.level), started);

  /** @param {State} state @param {Move} move @returns {State | undefined} */
  function after(state, move) {
    const result = rules.play(state, move);
    if (result === false) return undefined;
    // A game's own function may well return `true` for a move that it has made.
    return result === undefined || /** @type {unknown} */ (result) === true ? state : /** @type {State} */ (result);
  }

  /** Makes a state anew from what was sent for it. @param {string} json @returns {State} */
  function restore(json) {
    if (!rules.replay) return JSON.parse(json);
    let state = load();
    for (const move of JSON.parse(json)) {
      const next = after(state, move);
      if (next === undefined) throw new Error(`The move ${JSON.stringify(move)} was legal before, and now isn't.`);
      state = next;
    }
    return state;
  }

  /** @param {State} state @param {Move[]} played @param {boolean} isShown */
  function tell(state, played, isShown) {
    const key = rules.key?.(state);
    if (isShown) expectPlain(rules.replay ? { key } : { key, state }, "rules");
    const told = {
      state: rules.replay ? played : state,
      won: Boolean(rules.won(state)),
      key,
      estimate: rules.estimate?.(state),
      lower_bound: rules.lowerBound?.(state),
      rows: isShown ? rules.rows?.(state) : undefined,
    };
    // A game that has one state for all its plays is about to change it.
    return rules.replay ? structuredClone(told) : told;
  }

  /** @param {any} sent @param {boolean} isShown */
  function expand(sent, isShown) {
    const json = JSON.stringify(sent);
    return [...rules.moves(restore(json))].flatMap((move) => {
      const state = after(restore(json), move);
      return state === undefined ? [] : [{ move, ...tell(state, rules.replay ? [...sent, move] : [], isShown) }];
    });
  }

  /** @param {any} request */
  function reply(request) {
    if (request.type === "hello") return { type: "ready", protocol: 2, helpers: rules.helpers, replays: rules.replay };
    if (request.type === "start") {
      started = request;
      return tell(load(), [], true);
    }
    if (request.type === "expand") {
      return { next: request.states.map((/** @type {unknown} */ sent) => expand(sent, Boolean(request.rows))) };
    }
    if (request.type === "edits" && rules.edits) return { edits: rules.edits(structuredClone(started.level)) };
    return { error: `these rules have no ${request.type}` };
  }

  createInterface({ input: process.stdin }).on("line", (line) => {
    const request = JSON.parse(line);
    try {
      answer(`${JSON.stringify({ request: request.request, ...reply(request) })}\n`);
    } catch (error) {
      const [what, place] = String(error instanceof Error ? error.stack : error).split(/\n\s+at /);
      answer(`${JSON.stringify({ request: request.request, error: place ? `${what}, at ${place}` : what })}\n`);
    }
  });
}
