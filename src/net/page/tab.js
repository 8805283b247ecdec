// The tab's title and icon, which alert a player who is in another tab.

import { element } from "./dom.js";
import { isBuilding, isMyTurn, onChange, store } from "./store.js";

const GLIDER =
  '<path fill="rgb(45,140,230)" d="M1 0h1v1H1zM0 2h2v1H0z"/>' +
  '<path fill="rgb(235,130,20)" d="M2 1h1v2H2z"/>';
/** A crowded row of tabs shows only their icons. */
const ALERT = '<circle cx="1.5" cy="1.5" r="1.4" fill="crimson"/>';

/** What waits for this visitor, if anything. */
function callToAction() {
  const { challenge, seat } = store.state;
  if (isMyTurn()) return "Your move";
  if (isBuilding()) return "Build your army";
  if (seat && challenge && challenge.by !== seat) return "A challenge";
  return null;
}

/** @param {string} shapes */
function iconOf(shapes) {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 3">${shapes}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(picture)}`;
}

function render() {
  const subject = callToAction() ?? store.welcome.room.name;
  const title = subject ? `${subject} · Duolife` : "Duolife";
  if (document.title !== title) document.title = title;

  const link = element("tab-icon");
  const icon = iconOf(callToAction() ? ALERT : GLIDER);
  if (link.getAttribute("href") !== icon) link.setAttribute("href", icon);
}

export function setUpTab() {
  onChange(render);
}
