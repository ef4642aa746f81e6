import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const text = (path) => readFileSync(join(root, path), "utf8");
export const read = (path) => JSON.parse(text(path));

const binary = process.env.LEVELAUDIT ?? join(root, "target/release/levelaudit");
const scratch = mkdtempSync(join(tmpdir(), "levelaudit-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** The command with a game of a studio's own. `cargo test` builds it. */
export const sokoban = join(root, "target/debug/examples/sokoban");

export const audit = (files, ...flags) => auditWith(binary, files, ...flags);

/** Runs a build in a new folder that holds these files. */
export function auditWith(program, files, ...flags) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const { status, stderr, error } = spawnSync(program, flags, { cwd: folder, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return { status, folder, report: (name) => readFileSync(join(folder, "reports", name), "utf8") };
}
