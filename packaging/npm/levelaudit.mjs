#!/usr/bin/env node
// Runs the program for this system, which npm installs as an optional dependency of this package.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

/** @param {string} message @returns {never} */
function giveUp(message) {
  console.error(`error: ${message}`);
  // An exit status of 1 would say that a level is at fault.
  process.exit(2);
}

function findProgram() {
  const name = `@levelaudit/${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/levelaudit${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return giveUp(
      `${name} isn't installed. Install levelaudit again on this computer, with its optional dependencies. ` +
        "If there is no such package for your system, build the tool with cargo.",
    );
  }
}

const program = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => program.kill(signal));
}
program.on("error", (cause) => giveUp(`levelaudit can't be started: ${cause.message}`));
program.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
