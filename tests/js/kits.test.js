// Each kit plays the example game in its own runtime, and must give what the JavaScript kit gives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { auditIn, binary, folderWith, text } from "./support.js";

const OPTIMA = [3, 5, 7, 9, 11, 13, 15, 18];
const LOST = { id: "lost", map: ["@..", ".*.", "..."], name: "é \"\\ 青\n" };
const BROKEN = { id: "broken", map: ["..*"] };
const levels = JSON.stringify([...JSON.parse(text("examples/ice/levels.json")), BROKEN, LOST]);

const printed = (...words) => execFileSync(binary, ["kit", ...words], { encoding: "utf8" });
const project = (files) => folderWith({ "levels.json": levels, ...files });

function audit(folder, command) {
  writeFileSync(join(folder, "config.toml"), `[[pack]]\npath = "levels.json"\ngame = "engine"\nengine = ${JSON.stringify(command)}\nengine_timeout = 60\n`);
  return JSON.parse(auditIn(folder, binary).report("audit.json"));
}

function expectTheAnswers(folder, command) {
  const { levels, findings } = audit(folder, command);
  assert.deepEqual(
    levels.map(({ verdict, moves, optimal }) => [verdict, moves, optimal]),
    [...OPTIMA.map((moves) => ["solvable", moves, true]), ["unknown", null, null], ["unsolvable", null, null]],
    JSON.stringify(findings),
  );
  assert.deepEqual([levels[0].solution.length, levels[0].traps], [3, 2]);
  return findings;
}

const failure = (findings) => findings.find(({ code }) => code === "engine-failed")?.message ?? "";

test("JavaScript", () => {
  const rules = printed("js", "--example").replace("play(state, move) {", "$& console.log('a log');");
  const folder = project({
    "levelaudit.mjs": printed("js"),
    "rules.mjs": rules,
    "replay.mjs": rules.replace("serve({", "$& replay: true, key: (state) => state,"),
    "lossy.mjs": rules.replace("return { map:", "return { seen: new Set(), map:"),
  });
  assert.match(failure(expectTheAnswers(folder, ["node", "rules.mjs"])), /TypeError: .* at .*rules\.mjs/);
  expectTheAnswers(folder, ["node", "replay.mjs"]);
  assert.match(failure(audit(folder, ["node", "lossy.mjs"]).findings), /state\.seen is not plain JSON/);
});

test("Python", () => {
  const rules = printed("python", "--example").replace("        while is_open", "        print('a log')\n$&");
  const folder = project({
    "levelaudit_kit.py": printed("python"),
    "rules.py": rules,
    "replay.py": rules.replace("class Ice(Rules):", "$&\n    replay = True\n    def key(self, state): return state"),
    "lossy.py": rules.replace('return {"map":', 'return {"seen": {1: 2}, "map":'),
  });
  assert.match(failure(expectTheAnswers(folder, ["python3", "rules.py"])), /StopIteration.*rules\.py:\d+/);
  expectTheAnswers(folder, ["python3", "replay.py"]);
  assert.match(failure(audit(folder, ["python3", "lossy.py"]).findings), /changes when it is saved/);
});

/** More kinds of field, which have to come back from JSON as they were. */
const LUGGAGE = `
  int[,] Grid { get; } = { { 1, 2 }, { 3, 4 } };
  Stack<Move> pile = new(new[] { Move.up, Move.left });
  Dictionary<int, List<(char, float)>> notes = new() { [7] = new() { ('"', 0.1f) } };
  HashSet<ulong> seen = new() { ulong.MaxValue };
  public Level theme = Environment.CommandLine.Contains("lossy") ? new Special() : new Level();
  class Special : Level { }
  public bool IsWhole => Grid[1, 0] == 3 && pile.Peek() == Move.left && notes[7][0] == ('"', 0.1f) && seen.Contains(ulong.MaxValue);`;
const VARIANTS = `
  public override bool Replay => Environment.CommandLine.Contains("replay");
  public override object Key(State state) => Replay ? state : null;`;

test("C#, as Unity compiles it and as the manual builds it", () => {
  const rules = printed("csharp", "--example")
    .replace("public int row, column;", `$&${LUGGAGE}`)
    .replace("new Ice().Serve();", `$&${VARIANTS}`)
    .replace("Won(State state) => ", "$&state.IsWhole && ")
    .replace("        while (IsOpen", 'Console.WriteLine("a log");\n$&');
  const manual = text("docs/engine.md").match(/<Project.*<\/Project>/s)[0];
  const strict = "<LangVersion>9</LangVersion><TreatWarningsAsErrors>true</TreatWarningsAsErrors><EnableNETAnalyzers>true</EnableNETAnalyzers>";
  const folder = project({
    "Assets/Scripts/Rules/Ice.cs": rules,
    "audit/LevelAudit.cs": printed("csharp"),
    "audit/audit.csproj": manual,
    "unity/LevelAudit.cs": printed("csharp"),
    "unity/unity.csproj": manual.replace("<TargetFramework>net8.0", `${strict}<TargetFramework>netstandard2.1`),
    "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
  });
  for (const name of ["audit", "unity"]) {
    execFileSync("dotnet", ["build", name, "-c", "Release", "-o", `${name}/out`, "--disable-build-servers"], { cwd: folder, encoding: "utf8" });
  }
  for (const command of [["dotnet", "audit/out/audit.dll"], ["mono", "unity/out/unity.dll"]]) {
    assert.match(failure(expectTheAnswers(folder, command)), /IndexOutOfRangeException/);
    expectTheAnswers(folder, [...command, "replay"]);
    assert.match(failure(audit(folder, [...command, "lossy"]).findings), /A Special can't be saved/);
  }
});

test("GDScript", () => {
  const rules = printed("gdscript", "--example");
  const folder = project({
    "levelaudit_kit.gd": printed("gdscript"),
    "rules.gd": rules,
    "replay.gd": `${rules}\nfunc replay() -> bool:\n\treturn true\n\nfunc key(state):\n\treturn state\n`,
    "lossy.gd": rules.replace('{"map": []', '{"at": Vector2(), "map": []'),
    "faulty.gd": rules.replace("return legal", "return state.legal"),
  });
  const godot = (script) => ["godot3-server", "--script", script];
  assert.match(failure(expectTheAnswers(folder, godot("rules.gd"))), /load_level returned nothing/);
  expectTheAnswers(folder, godot("replay.gd"));
  assert.match(failure(audit(folder, godot("lossy.gd")).findings), /not plain JSON/);
  assert.match(failure(audit(folder, godot("faulty.gd")).findings), /moves returned no array/);
});
