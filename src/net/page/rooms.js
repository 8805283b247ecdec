// The server's other rooms, New Room, and links to pass on.

import {
  countOf,
  element,
  enable,
  fromTemplate,
  input,
  onClick,
  openDialog,
  part,
  setText,
  show,
} from "./dom.js";
import { sendAndWait, onNotice, sendOrShowError, send } from "./server.js";
import { changed, isOnline, offersRooms, onChange, situation, store } from "./store.js";

/** @import {RoomListing} from "./protocol.js" */

const REFRESH_MS = 2500;

/**
 * Each room keeps its row, so that the list does not shift under a finger.
 * @type {Map<number, HTMLElement>}
 */
const rows = new Map();
let wasListInView = false;
let isMakingRoom = false;

/** @param {string} path Relative to the first room. */
function linkTo(path) {
  const firstRoom = location.pathname.replace(/rooms\/\d+\/$/, "");
  return location.origin + firstRoom + path + location.search;
}

/**
 * Frees the seat on the way out, or it would be kept for two minutes.
 * @param {MouseEvent} event
 */
async function goToRoom(event) {
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (opensElsewhere || !store.state.seat) return;

  event.preventDefault();
  const { href } = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  await sendAndWait({ type: "leave" });
  location.assign(href);
}

/** @param {RoomListing} room */
function describe({ players, watchers, dueling }) {
  const names = [];
  for (const [index, player] of players.entries()) {
    if (player) names.push(player.name || `User ${index + 1}`);
  }

  let text = names.join(dueling ? " against " : " and ") || "Nobody yet";
  if (watchers) text += `, ${watchers} watching`;
  return text;
}

/** @param {RoomListing} room */
function addRow(room) {
  const row = fromTemplate("room-template");
  if (room.id !== store.welcome.room?.id) {
    row.setAttribute("href", linkTo(room.path));
    row.addEventListener("click", goToRoom);
  }
  rows.set(room.id, row);
  element("room-list").append(row);
  return row;
}

/** @param {{rooms: RoomListing[]}} notice */
function showRooms({ rooms }) {
  for (const [id, row] of rows) {
    if (rooms.some((room) => room.id === id)) continue;
    row.remove();
    rows.delete(id);
  }

  for (const room of rooms) {
    const row = rows.get(room.id) ?? addRow(room);
    const isHere = room.id === store.welcome.room?.id;
    const vacancy = room.free_seats ? `${countOf(room.free_seats, "seat")} free` : "Watch";
    setText(part(row, "b"), room.name);
    setText(part(row, "small"), describe(room));
    setText(part(row, ".badge"), isHere ? "You are here" : vacancy);
    row.classList.toggle("vacant", room.free_seats > 0 && !isHere);
  }
}

function isListInView() {
  return offersRooms() && isOnline() && situation() === "home" && !document.hidden;
}

function refreshList() {
  if (isListInView()) send({ type: "rooms" });
}

/**
 * @param {string} title
 * @param {string} link
 * @param {boolean} isElsewhere
 */
function offerLink(title, link, isElsewhere) {
  setText("invitation-title", title);
  setText("copy", "Copy Link");
  input("link").value = link;
  element("go").setAttribute("href", link);
  show("go", isElsewhere);
  show("share", "share" in navigator);
  openDialog("invitation");
}

async function copyLink() {
  input("link").select();
  try {
    await navigator.clipboard.writeText(input("link").value);
    setText("copy", "Copied");
  } catch {
    // The Clipboard API is not available over plain HTTP.
    if (document.execCommand("copy")) setText("copy", "Copied");
  }
}

async function shareLink() {
  try {
    await navigator.share({ title: "Duolife", url: input("link").value });
  } catch {
    // The visitor closed the sheet.
  }
}

async function makeRoom() {
  isMakingRoom = true;
  changed();
  await sendOrShowError({ type: "new_room" });
  isMakingRoom = false;
  refreshList();
  changed();
}

function render() {
  show("rooms", offersRooms());
  show("new-room", offersRooms());
  enable("new-room", isOnline() && !isMakingRoom);
  if (!wasListInView) refreshList();
  wasListInView = isListInView();
}

export function setUpRooms() {
  const ownLink = location.origin + location.pathname + location.search;
  onClick("invite", () => offerLink("Invite someone to this room", ownLink, false));
  onClick("new-room", makeRoom);
  onClick("copy", copyLink);
  onClick("share", shareLink);
  element("go").addEventListener("click", goToRoom);

  onNotice("rooms", showRooms);
  onNotice("room", ({ name, path }) => offerLink(`${name} is ready`, linkTo(path), true));
  onChange(render);
  setInterval(refreshList, REFRESH_MS);
}
