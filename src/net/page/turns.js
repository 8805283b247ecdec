// A move in a Turns duel: marking it out, seeing what it leads to, and playing it.

import { enable, onClick, show } from "./dom.js";
import { isSameCell } from "./geometry.js";
import { sendAndWait, onNotice, sendOrShowError } from "./server.js";
import { addOverlay, cells } from "./canvas.js";
import { canPlay, changed, isMyTurn, isOnline, onChange, store } from "./store.js";

/** @import {Cell} from "./geometry.js" */
/** @import {Painter} from "./painter.js" */
/** @import {Forecast, Move} from "./protocol.js" */

/**
 * A move that may still lack a part of its price.
 * @typedef {Move | {kind: "birth", cell: Cell, price: Cell[]}} Draft
 */

/** @type {Move} */
const PASS = { kind: "pass" };
const BIRTH_PRICE = 2;

/** The move being marked out. @type {Draft} */
let draft = PASS;
/** What a pass and the draft lead to. @type {{pass: Forecast | null, draft: Forecast | null}} */
export const forecasts = { pass: null, draft: null };
/** Names the turn that those belong to. It is empty outside the visitor's turns. */
let turn = "";
let isMoveOnItsWay = false;
/** The moves whose forecasts the server still owes, in order. @type {Move[]} */
let previewed = [];

/**
 * @param {Draft} move
 * @returns {move is Move}
 */
function isComplete(move) {
  return move.kind === "kill" || (move.kind === "birth" && move.price.length === BIRTH_PRICE);
}

/** @param {Draft} move @returns {Cell[]} */
function cellsOf(move) {
  if (move.kind === "pass") return [];
  return move.kind === "birth" ? [move.cell, ...move.price] : [move.cell];
}

/** @param {Move} move */
async function preview(move) {
  previewed.push(move);
  await sendAndWait({ type: "preview", move });
  // One that was refused has had no answer.
  previewed = previewed.filter((waiting) => waiting !== move);
}

/** @param {Forecast} forecast */
function receiveForecast(forecast) {
  const move = previewed.shift();
  if (!turn) return;

  if (move === PASS) {
    forecasts.pass = forecast;
  } else if (move === draft) {
    forecasts.draft = forecast;
  }
}

/** @param {Draft} move */
function setDraft(move) {
  draft = move;
  forecasts.draft = null;
  if (isComplete(move)) preview(move);
  changed();
}

export function dropDraft() {
  setDraft(PASS);
}

/**
 * Takes a cell out of a price, or makes it one of the last two.
 * @param {Cell[]} price
 * @param {Cell} cell
 */
function priceAfterTap(price, cell) {
  const others = price.filter((paid) => !isSameCell(paid, cell));
  if (others.length < price.length) return others;
  return [...price, cell].slice(-BIRTH_PRICE);
}

/** @param {Cell} cell @returns {Draft} */
function draftAfterTap(cell) {
  if (draft.kind !== "pass" && isSameCell(draft.cell, cell)) return PASS;

  const owner = cells.get(cell);
  if (draft.kind === "birth" && owner === store.state.seat) {
    return { ...draft, price: priceAfterTap(draft.price, cell) };
  }
  return owner ? { kind: "kill", cell } : { kind: "birth", cell, price: [] };
}

function canMove() {
  return isOnline() && isMyTurn() && !isMoveOnItsWay;
}

/** @param {Cell} cell */
export function markCell(cell) {
  if (canMove()) setDraft(draftAfterTap(cell));
}

/** @param {Move} move */
async function play(move) {
  isMoveOnItsWay = true;
  changed();
  await sendOrShowError({ type: "move", move, show: true });
  isMoveOnItsWay = false;
  changed();
}

/** What to tap next. */
export function movePrompt() {
  if (draft.kind === "pass") return "Tap a live cell to kill it, or an empty one for a birth.";
  if (draft.kind === "kill" || isComplete(draft)) return "The dots show what follows. Confirm it?";

  const which = draft.price.length === 0 ? "first" : "second";
  return `A birth costs two of your cells. Tap the ${which} one to give up.`;
}

/**
 * @param {Painter} painter
 * @param {Draft} move
 * @param {number} mover
 */
function paintMove(painter, move, mover) {
  for (const [index, cell] of cellsOf(move).entries()) {
    const isNewborn = move.kind === "birth" && index === 0;
    painter.fill(cell, isNewborn ? mover : 0);
    if (!isNewborn) painter.cross(cell, cells.get(cell) || mover);
    painter.frame(cell);
  }
}

/** @param {Painter} painter */
function paintMarks(painter) {
  const { duel, seat } = store.state;
  if (duel?.showing) {
    paintMove(painter, duel.showing.move, duel.showing.seat);
    return;
  }

  for (const cell of cellsOf(duel?.last_move?.move ?? PASS)) {
    painter.corners(cell);
  }
  paintMove(painter, draft, seat ?? 0);

  const forecast = forecasts.draft ?? forecasts.pass;
  for (const [x, y, owner] of forecast?.born ?? []) {
    painter.dot([x, y], owner);
  }
  for (const cell of forecast?.dying ?? []) {
    painter.dot(cell, 0);
  }
}

/** A draft outlasts a lost connection, but not its turn. */
function followTurn() {
  const present = isMyTurn() ? `generation ${store.state.generation}` : "";
  if (present !== turn) {
    turn = present;
    draft = PASS;
    forecasts.pass = null;
    forecasts.draft = null;
    if (turn) preview(PASS);
  }
}

function render() {
  const { duel } = store.state;
  show("take-back", duel?.computer);
  enable("take-back", canPlay() && duel?.can_take_back);
  enable("pass", canMove());
  enable("confirm", canMove() && isComplete(draft));
}

export function setUpTurns() {
  onClick("confirm", () => {
    if (isComplete(draft)) play(draft);
  });
  onClick("pass", () => play(PASS));
  onClick("take-back", () => sendOrShowError({ type: "take_back" }));

  onNotice("state", followTurn);
  onNotice("preview", receiveForecast);
  addOverlay(paintMarks);
  onChange(render);
}
