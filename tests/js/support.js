import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const text = (path) => readFileSync(join(root, path), "utf8");
export const read = (path) => JSON.parse(text(path));

export const binary = process.env.LEVELAUDIT ?? join(root, "target/release/levelaudit");
const scratch = mkdtempSync(join(tmpdir(), "levelaudit-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** The command with a game of a studio's own. `cargo test` builds it. */
export const sokoban = join(root, "target/debug/examples/sokoban");

export const audit = (files, ...flags) => auditWith(binary, files, ...flags);

/** A new folder with these files. A name that ends in a slash is a folder. */
export function folderWith(files) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
    if (!name.endsWith("/")) writeFileSync(path, content);
  }
  return folder;
}

/** Runs a build in a new folder that holds these files. */
export const auditWith = (program, files, ...flags) => auditIn(folderWith(files), program, ...flags);

export function auditIn(folder, program, ...flags) {
  const { status, stderr, error } = spawnSync(program, flags, { cwd: folder, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return { status, folder, report: (name) => readFileSync(join(folder, "reports", name), "utf8") };
}

/** Runs the editor until the test is over, or until it is stopped. */
export async function serve(t, folder, program, ...flags) {
  const env = { ...process.env, HOME: join(scratch, "home") };
  const editor = spawn(program, ["edit", "--no-open", "--port", "0", ...flags], { cwd: folder, env, stdio: ["ignore", "pipe", "ignore"] });
  const stop = () => editor.kill();
  t.after(stop);
  for await (const address of createInterface(editor.stdout)) return { address, stop };
  throw new Error("The editor didn't start.");
}
