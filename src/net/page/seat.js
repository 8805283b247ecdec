// Who the visitor is: a name, and the key that gives their seat back in any tab of this browser.

import { element, enable, input, onClick, setLabel, show } from "./dom.js";
import { VERSION } from "./protocol.js";
import { connect, onNotice, sendOrShowError, send } from "./server.js";
import { SEATS, canPlay, isOnline, labelOf, onChange, store } from "./store.js";
import { showNews } from "./toast.js";

/** @import {Request, State} from "./protocol.js" */

const NAME_ITEM = "duolife name";
const KEY_ITEM = `duolife key ${location.pathname}`;

const otherTabs = new BroadcastChannel(KEY_ITEM);

/**
 * What this tab was when it last heard. Only a new one takes whichever seat is free, and a
 * replaced one must not take the seat back from the other tab just because it reconnects.
 * @type {"new" | "player" | "watcher" | "replaced"}
 */
let role = "new";
let key = "";

/** @param {string} item @param {string} value */
function remember(item, value) {
  try {
    localStorage.setItem(item, value);
  } catch {
    // Storage can be switched off, and then a seat lasts as long as the tab.
  }
}

/** @param {string} item */
function recall(item) {
  try {
    return localStorage.getItem(item);
  } catch {
    return null;
  }
}

/** @returns {Request} */
function hello() {
  const isWatching = role === "watcher" || role === "replaced";
  const seatKey = role === "player" ? key : recall(KEY_ITEM);
  return {
    type: "hello",
    version: VERSION,
    features: ["paced"],
    name: input("name").value,
    key: isWatching ? null : seatKey,
    seat: store.state.seat,
    watch: isWatching,
  };
}

/** @param {State} state */
function noteRole(state) {
  if (state.seat) {
    if (role !== "player" || key !== store.welcome.key) remember(KEY_ITEM, store.welcome.key);
    key = store.welcome.key;
    role = "player";
  } else if (state.replaced) {
    if (role !== "replaced") otherTabs.postMessage("replaced");
    role = "replaced";
  } else if (role !== "replaced") {
    role = "watcher";
  }
}

function playHere() {
  role = "new";
  connect(hello);
}

function rename() {
  const name = input("name").value;
  remember(NAME_ITEM, name);
  if (isOnline()) send({ type: "name", name });
}

function render() {
  for (const seat of SEATS) {
    const isFree = !store.state.players[seat - 1];
    setLabel(`seat${seat}`, labelOf(seat));
    enable(`seat${seat}`, isOnline() && isFree);
    element(`seat${seat}`).classList.toggle("free", isFree);
  }
  enable("stand", canPlay());
  show("replaced", role === "replaced" && isOnline());
}

export function setUpSeat() {
  const name = input("name");
  name.value = recall(NAME_ITEM) ?? "";
  name.addEventListener("change", rename);
  element("name-form").addEventListener("submit", (event) => {
    event.preventDefault();
    name.blur();
  });

  for (const seat of SEATS) {
    onClick(`seat${seat}`, () => sendOrShowError({ type: "sit", seat }));
  }
  onClick("stand", () => sendOrShowError({ type: "leave" }));
  onClick("play-here", playHere);
  otherTabs.addEventListener("message", () => {
    if (role !== "replaced") showNews("Your seat has moved here from your other tab.");
  });

  onNotice("state", noteRole);
  onChange(render);
}

export function enterRoom() {
  connect(hello);
}
