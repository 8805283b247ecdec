// Catches the second tap of a double tap whose first closed a dialog. It would land on what lay
// beneath, and so place a shape or press Clear.

import { DOUBLE_TAP_MS, element, show } from "./dom.js";

let timer = 0;

/** @param {MouseEvent} event */
function shieldIfOverPage({ target, detail, clientX, clientY }) {
  const isByKeyboard = detail === 0;
  const isOverPage = target instanceof Element && target.closest("dialog button, #shade");
  if (isByKeyboard || !isOverPage) return;

  element("shield").style.left = `${clientX}px`;
  element("shield").style.top = `${clientY}px`;
  show("shield", true);
  clearTimeout(timer);
  timer = setTimeout(() => show("shield", false), DOUBLE_TAP_MS);
}

export function setUpDoubleTaps() {
  document.addEventListener("click", shieldIfOverPage);
}
