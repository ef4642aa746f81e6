// Says a verdict, its reason and the next step.

import { make, prose } from "./dom.js";

/** @typedef {{tone: string, words: string, reason: string}} Lead As in lead.rs. */
/** @typedef {{severity: string, code: string, facts: string, advice: string}} Complaint */

/** No level with an error or a warning looks good. @param {Lead} lead @param {Complaint[]} complaints */
export function badge({ tone, words }, complaints) {
  const tones = [tone, ...complaints.map(({ severity }) => severity)];
  const worst = ["error", "warning"].find((it) => tones.includes(it)) ?? tone;
  return make("b", { class: `badge ${worst}` }, words);
}

/** What is wrong, and then what to do. @param {Complaint} complaint */
export function explanation({ facts, advice }) {
  return [
    ...prose(facts.charAt(0).toUpperCase() + facts.slice(1)),
    advice !== "" && make("span", { class: "next" }, " ", make("strong", {}, "Next: "), ...prose(advice)),
  ];
}
