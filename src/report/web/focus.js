// Keeps the keyboard's place when the element that has it is removed, hidden or disabled.

/** @param {Element} element */
const isUsable = (element) =>
  element.isConnected && !element.matches(":disabled") && !element.closest("[inert], [hidden], dialog:not([open])");

/** @param {Element} element */
const spokenName = (element) => element.id || (element.getAttribute("aria-label") ?? element.textContent);

/** The focus waits on the nearest thing around the element, and goes back if that or its like comes back. */
export function keepFocus() {
  /** The element, and all that it was in. @type {HTMLElement[]} */
  let trail = [];
  /** @type {?HTMLElement} */
  let shelter = null;
  document.addEventListener("focusin", (event) => {
    if (event.target === shelter) return;
    trail = event.composedPath().filter((it) => it instanceof HTMLElement);
    shelter = null;
  });
  document.addEventListener("pointerdown", () => ([trail, shelter] = [[], null]), true);

  function restore() {
    const [lost, ...around] = trail;
    const active = document.activeElement;
    if (!lost || (isUsable(lost) && !shelter) || ![document.body, lost, shelter].some((it) => it === active)) return;
    const home = around.find(isUsable) ?? document.body;
    const isLike = (/** @type {Element} */ it) => isUsable(it) && spokenName(it) === spokenName(lost);
    const like = isUsable(lost) ? lost : [...home.querySelectorAll(lost.tagName)].find(isLike);
    if (like instanceof HTMLElement) return like.focus({ preventScroll: true });
    shelter = home;
    if (!home.hasAttribute("tabindex")) home.tabIndex = -1;
    home.focus({ preventScroll: true });
  }
  const attributeFilter = ["disabled", "hidden", "inert", "tabindex"];
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true, attributeFilter });
}
