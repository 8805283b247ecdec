// A message that shows over the board for a moment.

import { capitalized, element } from "./dom.js";

const LEAST_MS = 4000;
const READING_MS_PER_CHARACTER = 40;

const toast = element("toast");
let timer = 0;

/** @param {string} message @param {"error" | "news"} kind */
function showToast(message, kind) {
  toast.textContent = message;
  toast.dataset.kind = kind;
  toast.hidden = false;

  clearTimeout(timer);
  timer = setTimeout(hideToast, LEAST_MS + READING_MS_PER_CHARACTER * message.length);
}

function hideToast() {
  toast.hidden = true;
}

/** @param {string} message */
export function showNews(message) {
  showToast(message, "news");
}

/** @param {string} message */
export function showError(message) {
  showToast(capitalized(message), "error");
}

/** An error goes as soon as the visitor has moved on. */
export function hideError() {
  if (toast.dataset.kind === "error") hideToast();
}
