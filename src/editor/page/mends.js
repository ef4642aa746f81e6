// The choices of `fix`: unasked for a level that can't be won, and for a difficulty on request.

import { button, fill, make, part, prose } from "../../report/web/dom.js";
import { Newest } from "./api.js";
import { numberField } from "./controls.js";
import { current, events } from "./current.js";

/** @import {Choice, Verdict} from "./api.js" */

/** In milliseconds. While someone paints, each level is broken and none is worth mending. */
const PAUSE = 400;
const MENDED = ["unsolvable", "needs-helpers", "over-limit", "luck-bound"];

const newest = new Newest();
const list = make("div", { id: "choices", role: "status" });
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {Choice} choice */
function offer({ edits, figures, native }) {
  const apply = () => {
    part("#verdict").focus({ preventScroll: true });
    current?.change((work) => (work.native = native));
  };
  const element = button(`${edits}.`, apply, { class: "mend" });
  element.append(make("small", {}, `Then ${figures}.`));
  return element;
}

/** @param {?number} difficulty */
function ask(difficulty) {
  clearTimeout(timer);
  const say = (/** @type {string} */ text) => fill(list, make("p", { class: "quiet" }, ...prose(text)));
  say("Looking for small edits…");
  newest.call(
    "mend",
    { draft: current?.sent, difficulty },
    {
      choices: (choices) =>
        choices.length > 0 ? fill(list, ...choices.map(offer)) : say("No small edit was found that does it."),
      error: say,
    },
  );
}

/** @param {Verdict} told */
export function offerMends({ verdict, findings, difficulty, isFinal }) {
  const isBroken =
    verdict === "invalid" ||
    (verdict === "unknown" && isFinal) ||
    findings.some(({ code, severity }) => MENDED.includes(code) && severity !== "note");
  // A second verdict of the same level leaves what was asked for alone.
  if (list.isConnected && (!isBroken || part("#mends").dataset.asked)) return;
  if (isBroken) {
    part("#mends").dataset.asked = "yes";
    fill(part("#mends"), make("h2", {}, "Mend it"), list);
    part("#to-mends").hidden = false;
    timer = setTimeout(() => ask(null), PAUSE);
  } else if (difficulty !== null) {
    let wanted = Math.round(difficulty);
    const field = numberField("Bring it to difficulty", wanted, (number) => (wanted = number ?? wanted), { min: 0 });
    fill(
      part("#mends"),
      make(
        "div",
        { class: "fields" },
        field,
        button("Find edits", () => ask(wanted)),
      ),
      list,
    );
  }
}

export function setUpMends() {
  part("#to-mends").onclick = () => part("#mends").focus();
  events.addEventListener("change", () => {
    clearTimeout(timer);
    newest.stop();
    delete part("#mends").dataset.asked;
    part("#to-mends").hidden = true;
    fill(list);
    fill(part("#mends"));
  });
}
