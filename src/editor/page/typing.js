// Text in the form that the level doesn't have: it is still being typed, or it was refused. It is part of the draft, so no
// click and no reload wipes it.

import { current, events } from "./current.js";
import { notice } from "./notices.js";

/** @import {Control} from "./controls.js" */
/** @typedef {{label: string, text: string, why?: string}} Typed */

const BOXES = "input:not([type=checkbox]), textarea";

/** @type {HTMLElement} */
let form;

/** @param {Element} control */
const labelOf = (control) =>
  control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent ?? "";

/** The controls of a form, each by a name that it has again when the form is drawn again. @param {Element} root */
export function controlsIn(root, selector = BOXES) {
  /** @type {Map<string, Control>} */
  const controls = new Map();
  for (const control of /** @type {NodeListOf<Control>} */ (root.querySelectorAll(selector))) {
    let place = `${control.closest("fieldset")?.firstChild?.textContent ?? ""}/${labelOf(control)}`;
    while (controls.has(place)) place += "+";
    controls.set(place, control);
  }
  return controls;
}

/** @param {?EventTarget} target @param {(control: Control) => Typed | undefined} typedIn */
function note(target, typedIn) {
  const found = [...controlsIn(form)].find(([, control]) => control === target);
  if (!current || !found) return;
  const [place, control] = found;
  const typed = typedIn(control);
  if (typed) current.draft.typed[place] = typed;
  else delete current.draft.typed[place];
  control.setAttribute("aria-invalid", String(typed?.why !== undefined));
  current.remember();
}

/** Puts it into a form that has been drawn anew. */
export function showTyped() {
  for (const [place, control] of controlsIn(form)) {
    const typed = current?.draft.typed[place];
    if (!typed) continue;
    if (control.value !== typed.text) control.value = typed.text;
    control.setAttribute("aria-invalid", String(typed.why !== undefined));
  }
}

/** After a reload, what was being typed is used, and what was refused can be seen. */
export function resumeTyping() {
  const controls = controlsIn(form);
  for (const [place, typed] of Object.entries(current?.draft.typed ?? {})) {
    controls.get(place)?.closest("details")?.setAttribute("open", "");
    if (!controls.has(place)) typed.why ??= `It was ${typed.text}.`;
  }
  useTyped();
  current?.remember();
}

/** Uses what is being typed. Returns whether that leaves no text unused. */
export function useTyped() {
  for (const [place, { why }] of Object.entries(current?.draft.typed ?? {})) {
    if (why === undefined) controlsIn(form).get(place)?.dispatchEvent(new Event("change"));
  }
  return Object.keys(current?.draft.typed ?? {}).length === 0;
}

export const refusals = () => Object.entries(current?.draft.typed ?? {}).filter(([, { why }]) => why !== undefined);

/** @type {string[]} */
let noticed = [];

function showRefusals() {
  const places = refusals().map(([place]) => place);
  for (const place of noticed.filter((it) => !places.includes(it))) notice(`typed ${place}`, null);
  noticed = places;
  for (const [place, { label, why }] of refusals()) {
    const discard = () => {
      delete current?.draft.typed[place];
      current?.take(current.work);
    };
    notice(`typed ${place}`, `What you typed for "${label}" isn't used. ${why}`, { "Discard it": discard });
  }
}

/** @param {HTMLElement} root */
export function watchTyping(root) {
  form = root;
  /** @param {Control} control @param {string} [why] */
  const typedIn = (control, why) => ({ label: labelOf(control), text: control.value, why });
  const isUnchanged = (/** @type {Control} */ control) =>
    control.value === control.dataset.value && !control.validity.badInput;
  form.addEventListener("input", ({ target }) => note(target, (it) => (isUnchanged(it) ? undefined : typedIn(it))));
  form.addEventListener("judged", (event) => {
    const why = /** @type {CustomEvent<?string>} */ (event).detail;
    if (/** @type {Element} */ (event.target).matches(BOXES)) event.preventDefault();
    note(event.target, (control) => (why === null ? undefined : typedIn(control, why)));
  });
  form.addEventListener("focusout", () => queueMicrotask(useTyped));
  // A press on the level acts before the focus leaves the box.
  document.addEventListener("pointerdown", ({ target }) => target !== document.activeElement && useTyped(), true);
  events.addEventListener("status", showRefusals);
}
