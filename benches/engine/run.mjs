// Makes the water sort table of "Through an engine" in docs/performance.md.
//   node benches/engine/run.mjs LEVELAUDIT LEVELS.json

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{moves: number | null, nodes_expanded: number, verdict: string}} Row */

const [program, file] = process.argv.slice(2).map((path) => resolve(path));
const folder = mkdtempSync(join(tmpdir(), "engine-"));

/** @param {unknown} levels @param {string} engine More of the config. @param {string[]} flags @returns {Row[]} */
function audit(levels, engine, ...flags) {
  writeFileSync(join(folder, "levels.json"), JSON.stringify(levels));
  writeFileSync(join(folder, "config.toml"), `[[pack]]\npath = "levels.json"\n${engine}`);
  const options = { cwd: folder, maxBuffer: 1 << 30 };
  return JSON.parse(String(spawnSync(program, ["--no-reports", "--format", "json", ...flags], options).stdout)).levels;
}

/** @param {number} pace */
function engine(pace) {
  const command = [process.execPath, fileURLToPath(new URL("water.mjs", import.meta.url)), String(pace)];
  return `game = "engine"\nengine = ${JSON.stringify(command)}\n`;
}

const all = JSON.parse(readFileSync(file, "utf8"));
const optima = audit(all, "", "--playouts", "0", "--helpers", "0");
const solvable = [...optima.keys()].filter((at) => optima[at].verdict === "solvable").slice(0, 20);
const levels = solvable.map((at) => all[at]);

console.log(`| Budget | Won, of ${levels.length} | Length over the shortest |\n|--:|--:|--:|`);
for (const budget of ["1000", "3000", "10000"]) {
  const rows = audit(levels, engine(0), "--playouts", "0", "--max-nodes", budget);
  const lengths = rows.flatMap(({ moves }, at) => (moves ? [moves / Number(optima[solvable[at]].moves)] : []));
  console.log(
    `| ${budget} | ${lengths.length} | ${(lengths.reduce((a, b) => a + b, 0) / lengths.length).toFixed(2)} |`,
  );
}

const started = performance.now();
audit(levels.slice(0, 2), engine(1), "--jobs", "1");
const share = 1 - Number(readFileSync(join(folder, "busy.txt"), "utf8")) / (performance.now() - started);
console.log(`\nWith 1 ms for each state, ${(100 * share).toFixed(0)}% of the time is not the engine's.`);
rmSync(folder, { recursive: true });
