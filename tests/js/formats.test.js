// The reports for CI and the JSON Schemas, against their schemas and their consumers' rules.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { audit, read, root, text } from "./support.js";

const validator = (schema) => addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
const assertValid = (validate, value) => assert.ok(validate(value), JSON.stringify(validate.errors));

const id = "]]><a href='x'>&\u0001\uffff";
const levels = [{ id, bottles: [[1], []] }, { id, bottles: [[1], [1, 1, 1]], extra: 1 }, { id: "ok", bottles: [[1, 1], [1, 1]] }];
const { folder, report } = audit({ "my levels #1.json": JSON.stringify(levels, null, 1), "bad.json": "{" }, ".");
const { findings } = JSON.parse(report("audit.json"));

test("audit.sarif meets the SARIF schema and has what GitHub requires", () => {
  const metadata = execFileSync("cargo", ["metadata", "--locked", "--format-version", "1"], { cwd: root, maxBuffer: 1 << 28 });
  const crate = JSON.parse(metadata).packages.find(({ name }) => name === "serde-sarif");
  const sarif = JSON.parse(report("audit.sarif"));
  assertValid(validator(JSON.parse(readFileSync(join(dirname(crate.manifest_path), "src/schema.json")))), sarif);
  const [{ tool, results }] = sarif.runs;
  assert.equal(results.length, findings.length);
  for (const { ruleId, partialFingerprints, locations } of results) {
    const rule = tool.driver.rules.find((rule) => rule.id === ruleId);
    assert.ok(rule.shortDescription.text && rule.fullDescription.text && rule.help.text && partialFingerprints["levelaudit/v1"]);
    assert.match(locations[0].physicalLocation.artifactLocation.uri, /^[\w-]+\/[\w.%-]+$/);
  }
});

test("junit.xml is well formed, with a distinct case for each level and each broken file", () => {
  const script = "import json, sys, xml.etree.ElementTree as t; print(json.dumps([[c.get('name'), len(c)] for c in t.parse(sys.argv[1]).iter('testcase')]))";
  const cases = JSON.parse(execFileSync("python3", ["-c", script, join(folder, "reports/junit.xml")]));
  assert.deepEqual(cases.map(([, failures]) => failures), [1, 1, 0, 1]);
  assert.equal(new Set(cases.map(([name]) => name)).size, 4);
});

test("code-quality.json has what GitLab requires", () => {
  const issues = JSON.parse(report("code-quality.json"));
  assert.equal(new Set(issues.map((issue) => issue.fingerprint)).size, findings.length);
  for (const { description, check_name, severity, location } of issues) {
    assert.ok(description && check_name && location.lines.begin >= 1 && !/^\.?\//.test(location.path));
    assert.ok(["info", "minor", "major", "critical", "blocker"].includes(severity));
  }
});

test("the level schema takes the sample levels and refuses slips", () => {
  const validate = validator(read("schemas/level.schema.json"));
  const files = readdirSync(join(root, "packs"), { recursive: true }).filter((file) => file.endsWith(".json"));
  assert.equal(files.length, 630);
  for (const file of files) assertValid(validate, read(`packs/${file}`));
  for (const set of ["sort-small", "sort-mechanics", "block-goals", "block-deals"]) {
    assertValid(validate, read(`tests/data/known/${set}.json`));
  }
  for (const fault of ["bad-field", "unknown-field"]) assert.ok(!validate(read(`tests/data/faults/${fault}/1.json`)), fault);
  assert.ok(!validate({ ...read("tests/data/faults/block-short-row/1.json"), board: ["rrr", "...", "...", "..."] }));
});

test("the level schema takes every shape that needs no config", () => {
  const validate = validator(read("schemas/level.schema.json"));
  const bottles = [[1, 2], [2, 1, null], { layers: [], locked: null, hidden: [0] }];
  const exported = [{ position: { x: 0, y: 1.5 }, colors: [1, 2], hideCnt: 0, ad: false }];
  for (const file of [
    { id: null, move_limit: null, pour: null, difficulty: "HARD", witness: null, bottles },
    { tubes: bottles },
    { stacks: bottles },
    { level: exported },
    [bottles, bottles],
    { capacity: 2, levels: [{ bottles }] },
  ]) assertValid(validate, file);
  for (const file of [{ tubes: [{ colours: [1] }] }, { bottles, seed: 1 }, { bottles, capacity: 17 }]) assert.ok(!validate(file));
});

test("the config schema takes the examples and refuses slips", () => {
  const validate = validator(read("schemas/config.schema.json"));
  const shapes = ["objects", "padded", "slots", "top-first", "wrapped"].map((name) => `tests/data/shapes/${name}/config.toml`);
  for (const file of ["config.toml", ...shapes]) assertValid(validate, parseToml(text(file)));
  assertValid(validate, parseToml(text("docs/config.md").split(/```(?:toml)?/)[1]));
  assert.ok(!validate({ pack: [{ path: "x", chapter_sise: 3 }] }) && !validate({ checks: { spiek: "off" } }));
});

test("the GitLab example and the hook name reports and a command that exist", () => {
  for (const path of Object.values(parseYaml(text("examples/ci/gitlab.yml")).levels.artifacts.reports)) {
    assert.ok(report(path.replace("reports/", "")));
  }
  const [, ...flags] = parseYaml(text(".pre-commit-hooks.yaml"))[0].entry.split(" ");
  assert.equal(audit({ "l.json": "[[1], [1, 1, 1]]", "config.toml": '[[pack]]\npath = "l.json"' }, ...flags).status, 0);
});

test("the GitLab example runs on the default branch too, and compares with the right commit", () => {
  const { rules, script } = parseYaml(text("examples/ci/gitlab.yml")).levels;
  assert.ok(rules.some((rule) => rule.if === "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"));
  const call = (variables) => {
    const shell = `levelaudit() { echo "called($*)"; }\n${script.at(-1)}`;
    return execFileSync("sh", ["-ec", shell], { env: { PATH: process.env.PATH, ...variables }, encoding: "utf8" });
  };
  const zeros = "0".repeat(40);
  assert.match(call({ CI_MERGE_REQUEST_DIFF_BASE_SHA: "0a1", CI_COMMIT_BEFORE_SHA: zeros }), /called\(--since 0a1\)/);
  assert.match(call({ CI_COMMIT_BEFORE_SHA: "0b2" }), /called\(--since 0b2\)/);
  assert.match(call({ CI_COMMIT_BEFORE_SHA: zeros }), /called\(--since HEAD\)/);
});

test("the action takes a base from each event that has one, and saves its build before the audit can fail", () => {
  const { inputs, runs } = parseYaml(text("action.yml"));
  for (const field of ["pull_request.base.sha", "merge_group.base_sha", "before"]) {
    assert.ok(inputs.since.default.includes(`github.event.${field}`), field);
  }
  const [restore, save] = runs.steps.filter((step) => step.uses);
  assert.deepEqual(save.with, restore.with);
  assert.match(save.uses, /^actions\/cache\/save@/);
  assert.match(runs.steps.at(-1).run, /audit\.sh/);
});
