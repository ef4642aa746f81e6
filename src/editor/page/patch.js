// Brings a part of the page up to date in place, so that focus, and a click that has begun, outlast the change.

import { make } from "../../report/web/dom.js";

/** @import {Child} from "../../report/web/dom.js" */

/** @param {Element} parent @param {...Child} children */
export function patch(parent, ...children) {
  patchChildren(parent, make("div", {}, ...children));
}

/** @param {Node} old @param {Node} fresh */
function patchChildren(old, fresh) {
  const [present, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  present.slice(wanted.length).forEach((child) => child.remove());
  wanted.forEach((child, index) => (present[index] ? patchNode(present[index], child) : old.appendChild(child)));
}

/** @param {ChildNode} old @param {ChildNode} fresh */
function patchNode(old, fresh) {
  if (
    !(old instanceof HTMLElement && fresh instanceof HTMLElement) ||
    old.tagName !== fresh.tagName ||
    old.id !== fresh.id
  ) {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    return;
  }
  // What is being typed stays, unless the level has changed under it.
  const isBeingTyped = old === document.activeElement && old.dataset.value === fresh.dataset.value;
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (name !== "style") old.setAttribute(name, value);
  old.style.cssText = fresh.style.cssText;
  old.onclick = fresh.onclick;
  old.onchange = fresh.onchange;
  patchChildren(old, fresh);
  if ("checked" in old && "checked" in fresh) old.checked = fresh.checked;
  if ("value" in old && fresh.dataset.value !== undefined && !isBeingTyped) old.value = fresh.dataset.value;
}
