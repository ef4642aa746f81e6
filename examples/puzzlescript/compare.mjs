// Makes the PuzzleScript table of docs/performance.md: the levels that levelaudit wins, beside two plain searches.
//   node compare.mjs LEVELAUDIT BUDGET

import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parse, rules } from "./game.mjs";

/** @import {Level} from "./game.mjs" */

/** Some games take minutes to read, or seconds for each move, so only the small and quick ones are taken. */
const LONGEST_SCRIPT = 7000;
const MOST_MILLISECONDS = 6;

const SETUP = { id: "", file: "", helpers: 0, seed: 1 };

const here = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));
const [program, budget] = process.argv.slice(2);

/** The second level of a game that is played in turns, since the first is often won in a few moves. @param {string} game */
function levelOf(game) {
  const script = here(`node_modules/puzzlescript/games/${game}/script.txt`);
  try {
    const source = readFileSync(script, "utf8");
    if (source.length > LONGEST_SCRIPT || /realtime_interval/i.test(source)) return [];
    const { levels } = parse(script);
    const level = { id: game, script, number: [...levels.keys()].filter((at) => levels[at].cells)[1], cells: [] };
    return isQuick(level) ? [level] : [];
  } catch {
    return [];
  }
}

/** Whether the moves of its start are, at the second try. @param {Level} level */
function isQuick(level) {
  const start = rules.load(level, SETUP);
  const time = () => {
    const started = performance.now();
    rules.moves(start).forEach((move) => rules.play(start, move));
    return performance.now() - started;
  };
  return time() < 10 * MOST_MILLISECONDS && time() < MOST_MILLISECONDS;
}

/** The length of the first win that it finds. @param {Level} level @param {boolean} isDepthFirst */
function plainSearch(level, isDepthFirst) {
  const start = rules.load(level, SETUP);
  const [waiting, met] = [[{ state: start, depth: 0 }], new Set([JSON.stringify(start)])];
  for (let nodes = 0; nodes < Number(budget); nodes++) {
    const node = isDepthFirst ? waiting.pop() : waiting.shift();
    if (!node) return null;
    for (const move of rules.moves(node.state)) {
      const state = rules.play(node.state, move);
      if (state && rules.won(state)) return node.depth + 1;
      const json = JSON.stringify(state);
      if (state && !met.has(json)) waiting.push({ state, depth: node.depth + 1 });
      met.add(json);
    }
  }
  return null;
}

/** @param {Level[]} levels @returns {Promise<(number | null)[]>} */
async function byLevelaudit(levels) {
  const folder = mkdtempSync(join(tmpdir(), "puzzlescript-"));
  const engine = JSON.stringify([process.execPath, here("rules.mjs")]);
  writeFileSync(join(folder, "levels.json"), JSON.stringify(levels));
  writeFileSync(
    join(folder, "config.toml"),
    `[[pack]]\npath = "levels.json"\ngame = "engine"\nengine = ${engine}\nengine_timeout = 60\n`,
  );
  const flags = ["--max-nodes", budget, "--playouts", "0", "--jobs", "1", "--no-reports", "--format", "json"];
  const report = JSON.parse(await text(spawn(program, flags, { cwd: folder }).stdout));
  rmSync(folder, { recursive: true });
  return report.levels.map((/** @type {{moves: number | null}} */ level) => level.moves);
}

const games = readdirSync(here("node_modules/puzzlescript/games")).sort();
const levels = games.flatMap(levelOf);
const ours = byLevelaudit(levels);
const wins = {
  "breadth-first": levels.map((level) => plainSearch(level, false)),
  "depth-first": levels.map((level) => plainSearch(level, true)),
  levelaudit: await ours,
};
console.log(
  `| Search | Won, of ${levels.length} | Won by no other | Length over the shortest found |\n|---|--:|--:|--:|`,
);
for (const [name, own] of Object.entries(wins)) {
  const all = (/** @type {number} */ at) => Object.values(wins).flatMap((moves) => moves[at] ?? []);
  const won = [...own.keys()].filter((at) => own[at] !== null);
  const length = won.reduce((sum, at) => sum + Number(own[at]) / Math.min(...all(at)), 0) / won.length;
  console.log(
    `| ${name} | ${won.length} | ${won.filter((at) => all(at).length === 1).length} | ${length.toFixed(2)} |`,
  );
}
