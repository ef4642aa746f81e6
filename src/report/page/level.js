// The dialog with the level that the address names.

import { fill, find, part, prose } from "../web/dom.js";
import { badge } from "../web/lead.js";
import { Playback } from "../web/playback.js";
import { unpack } from "../web/recording.js";
import { address, addressedLevel, amend, closeLevel } from "./address.js";
import { data, findingsOf } from "./data.js";
import { findingItem } from "./findings.js";

const dialog = find("#level", HTMLDialogElement);
const playback = new Playback((play, move) => amend({ play, move }));

export function setUpLevel() {
  part("#player").append(playback.element);
  dialog.addEventListener("keydown", (event) => playback.handleKey(event));
  // By the time that this fires, another level may have been opened.
  dialog.addEventListener("close", () => dialog.open || closeLevel());
}

export function showLevel() {
  const level = addressedLevel();
  part("#missing").hidden = Boolean(level) || !address.has("id");
  if (!level) {
    fill(part("#missing"), `This report has no level "${address.get("id")}".`);
    return dialog.close();
  }
  fill(part("#level-title"), `${level.id}: `, badge(level.lead, findingsOf(level)));
  const facts = [
    `Pack ${level.pack}, chapter ${level.chapter}, level ${level.index}`,
    level.difficulty === null ? "no difficulty" : `difficulty ${level.difficulty.toFixed(0)} (${level.band})`,
    level.tag && `tagged ${level.tag}`,
  ];
  fill(part("#level-facts"), facts.filter(Boolean).join(" · "));
  const hasBetterReason = findingsOf(level).some(({ severity }) => severity !== "note");
  fill(part("#level-reason"), !hasBetterReason && level.lead.reason);
  fill(part("#level-details"), `${level.file}: ${level.headline}`);
  fill(part("#level-findings"), ...findingsOf(level).map((finding) => findingItem(finding, true)));
  fill(part("#level-remarks"), ...prose(level.remarks.join("\n")));
  if (!dialog.open) dialog.showModal();
  const plays = level.plays.map((recording) => unpack(recording, data.texts));
  playback.show(plays, address.get("play"), Math.trunc(Number(address.get("move"))) || 0);
  dialog.scrollTop = 0;
}
