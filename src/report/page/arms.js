// The table of A/B tests.

import { count, fill, make, part } from "../web/dom.js";
import { levelLink } from "./address.js";
import { data } from "./data.js";

/** @import {Arm} from "./data.js" */

const ARM_HEADINGS = ["Level", "Arm", "Attempts", "Won", "Against the control", "Players who leave"];
/** Where no arms differ, so many levels are shown. */
const FEWEST_TESTS = 3;

/** @param {number} share */
const points = (share) => `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;

/** @param {Arm} arm */
function comparison({ variant, compared_with, difference, difference_low, difference_high, differs }) {
  if (compared_with === null) return variant === "" ? "" : "control";
  if (difference === null) return "too few attempts";
  const words = `${points(difference)} points (${points(difference_low ?? 0)} to ${points(difference_high ?? 0)})`;
  return differs ? make("b", { class: "warning" }, `${words}: differs`) : words;
}

/** @param {Arm} arm @param {number} index */
function armRow(arm, index) {
  const bar = make("span", { class: "bar" });
  bar.style.setProperty("--share", `${100 * arm.win_rate}%`);
  const cells = [
    [data.arms[index - 1]?.row !== arm.row && levelLink(data.levels[arm.row])],
    [arm.variant || "outside the test"],
    [arm.attempts.toLocaleString("en")],
    [bar, `${(100 * arm.win_rate).toFixed(1)}%`],
    [comparison(arm)],
    [arm.churn !== null && `${(100 * arm.churn).toFixed(1)}%`],
  ];
  return make("tr", {}, ...cells.map((content) => make("td", {}, ...content)));
}

const testedRows = [...new Set(data.arms.map(({ row }) => row))];
const differingTests = new Set(data.arms.filter(({ differs }) => differs).map(({ row }) => row)).size;

export function showArms(wanted = differingTests || FEWEST_TESTS) {
  if (data.arms.length === 0) return;
  const rows = new Set(testedRows.slice(0, wanted));
  const headings = make("tr", {}, ...ARM_HEADINGS.map((heading) => make("th", { scope: "col" }, heading)));
  fill(
    part("#arms"),
    make("thead", {}, headings),
    make("tbody", {}, ...data.arms.filter(({ row }) => rows.has(row)).map(armRow)),
  );
  const found =
    differingTests > 0
      ? `The arms differ on ${count(differingTests, "level")}.`
      : "No arms differ by more than chance.";
  fill(
    part("#tests-summary"),
    found,
    " Each range allows for testing all the levels at once. variants.csv has every arm.",
  );
  part("#tests").hidden = false;
  part("#more-arms").hidden = wanted >= testedRows.length;
  part("#more-arms").onclick = () => showArms(wanted + 50);
}
