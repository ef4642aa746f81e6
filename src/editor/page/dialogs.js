// The dialogs: a question, a new level, pasting and copying.

import { button, fill, find, make, prose } from "../../report/web/dom.js";
import { call, messageOf } from "./api.js";
import { NONE, choiceField, numberField, optionsOf } from "./controls.js";
import { stash, stashed } from "./drafts.js";
import { patch } from "./patch.js";

/** @import {Child} from "../../report/web/dom.js" */
/** @import {Origin, Packs, Sent} from "./api.js" */

const FORMS = [
  ["own", "its own shape"],
  ["native", "native, for use with no config"],
];

const dialog = find("#dialog", HTMLDialogElement);

/** The second half of a double click would land on whatever the dialog had covered. */
function ignoreSecondClicks() {
  const [MILLISECONDS, PIXELS] = [500, 4];
  /** @type {?MouseEvent} */
  let last = null;
  dialog.addEventListener("click", (event) => (last = event.detail > 0 ? event : null));
  /** @param {MouseEvent} event */
  const swallow = (event) => {
    const isSecond =
      last &&
      event.timeStamp - last.timeStamp < MILLISECONDS &&
      Math.hypot(event.x - last.x, event.y - last.y) < PIXELS;
    if (!isSecond || dialog.open) return;
    event.stopPropagation();
    event.preventDefault();
  };
  window.addEventListener("pointerdown", swallow, true);
  window.addEventListener("click", swallow, true);
}
ignoreSecondClicks();

/**
 * Resolves to whether it was agreed to.
 * @param {string} title
 * @param {Child[]} content
 * @param {string} verb
 * @param {() => Promise<unknown>} act If it fails, the dialog says why and stays.
 * @returns {Promise<boolean>}
 */
export function ask(title, content, verb, act = async () => {}) {
  const failure = make("p", { class: "error", role: "alert" });
  return new Promise((resolve) => {
    let isActing = false;
    const agree = async () => {
      if (isActing) return;
      isActing = true;
      try {
        await act();
        resolve(true);
        dialog.close();
      } catch (error) {
        fill(failure, ...prose(messageOf(error)));
        isActing = false;
      }
    };
    const actions = make(
      "p",
      { class: "actions" },
      button("Cancel", () => dialog.close()),
      button(verb, agree, { class: "main" }),
    );
    fill(dialog, make("h2", { id: "dialog-title" }, title), ...content, failure, actions);
    // By the time that this fires, the next question may be open.
    dialog.onclose = () => dialog.open || resolve(false);
    dialog.showModal();
  });
}

/**
 * Where a new level is to go.
 * @param {Packs} packs
 * @param {{title: string, verb: string, pack: ?string, game?: string}} wish With a game, it has to go into a pack.
 * @param {(origin: Origin) => Promise<unknown>} start
 */
export function askWhere({ packs, games }, wish, start) {
  const fitting = packs.filter((pack) => !wish.game || pack.games.includes(wish.game));
  if (wish.game && fitting.length === 0) {
    const advice = "No pack here takes it. Copy it out, or start `levelaudit edit` on a pack or an empty folder.";
    return ask(wish.title, [make("p", {}, ...prose(advice))], "OK");
  }
  let pack = fitting.find(({ name }) => name === wish.pack) ?? fitting.at(0);
  let game = wish.game ?? (pack?.games ?? games)[0];
  const fields = make("div", { class: "fields" });
  const draw = () => {
    const homes = [...optionsOf(fitting.map(({ name }) => name)), ...(wish.game ? [] : [NONE])];
    const setPack = (/** @type {string | undefined} */ wanted) => {
      pack = fitting.find(({ name }) => name === wanted);
      game = wish.game ?? (pack?.games ?? games)[0];
      draw();
    };
    patch(
      fields,
      choiceField("Pack", pack?.name, homes, setPack),
      !wish.game && choiceField("Game", game, optionsOf(pack?.games ?? games), (name) => (game = name ?? game)),
    );
  };
  draw();
  const where = make("p", { class: "quiet" }, "Once it is saved, it comes after the pack's last level.");
  return ask(wish.title, [fields, where], wish.verb, () => start({ kind: "new", pack: pack?.name ?? null, game }));
}

/** @param {(origin: Origin) => Promise<unknown>} start @param {string} text */
export function askForPaste(start, text = stashed("pasted") ?? "") {
  const area = make("textarea", { rows: 12, spellcheck: "false", autofocus: true, "aria-label": "JSON" }, text);
  // It is still there after Cancel or a reload.
  area.oninput = () => stash("pasted", area.value);
  stash("pasted", text);
  let number = 1;
  const which = numberField("If it has several levels, number", number, (typed = 1) => (number = typed), { min: 1 });
  return ask("Paste a level", [area, which], "Open", () =>
    start({ kind: "pasted", text: area.value, ordinal: number - 1 }).then(() => stash("pasted", "")),
  );
}

/** @param {Sent} draft */
export async function offerCopy(draft) {
  const { own, native, refusal, lacksRules } = (await call("copy", draft)).copy;
  const area = make("textarea", { rows: 14, readonly: true, "aria-label": "JSON" });
  const caution = make("p", { class: "warning" });
  const pick = (/** @type {string | undefined} */ form) => {
    area.value = form === "own" && own ? own : native;
    const lack = lacksRules && form !== "own" ? "The native form has no place for some of its pack's rules." : null;
    fill(caution, ...prose([refusal, lack].filter(Boolean).join(" ")));
  };
  const first = own ? "own" : "native";
  pick(first);
  const forms = own !== null && choiceField("Form", first, FORMS, pick);
  await ask("Copy the level", [forms, area, caution], "Copy", () => navigator.clipboard.writeText(area.value));
}
