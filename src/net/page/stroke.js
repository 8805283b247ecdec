// A stroke of the pencil or the eraser, which shows as a ghost until the board has it.

import { contains, lineBetween } from "./geometry.js";
import { MAX_STROKE_CELLS } from "./protocol.js";
import { sendOrShowError } from "./server.js";
import { drawSoon } from "./canvas.js";
import { boardArea, canDraw, store } from "./store.js";

/** @import {Cell} from "./geometry.js" */
/** @import {Painter} from "./painter.js" */

/** @type {Set<Stroke>} */
const unfinished = new Set();

export class Stroke {
  /** By their coordinates, so that each is there once. @type {Map<string, Cell>} */
  #cells = new Map();
  #type;
  #end;

  /** @param {"draw" | "erase"} type @param {Cell} start */
  constructor(type, start) {
    this.#type = type;
    this.#end = start;
    unfinished.add(this);
    this.extendTo(start);
  }

  /** @param {Cell} end */
  extendTo(end) {
    const board = boardArea();
    for (const cell of lineBetween(this.#end, end)) {
      const isOnBoard = !board || contains(board, cell);
      if (isOnBoard && this.#cells.size < MAX_STROKE_CELLS) this.#cells.set(cell.join(), cell);
    }
    this.#end = end;
    drawSoon();
  }

  async send() {
    if (this.#cells.size > 0 && canDraw()) {
      await sendOrShowError({ type: this.#type, cells: [...this.#cells.values()] });
    }
    this.discard();
  }

  discard() {
    unfinished.delete(this);
    drawSoon();
  }

  /** @param {Painter} painter */
  paint(painter) {
    const seat = this.#type === "draw" ? (store.state.seat ?? 0) : 0;
    for (const cell of this.#cells.values()) {
      painter.ghost(cell, seat);
    }
  }
}

/** @param {Painter} painter */
export function paintStrokes(painter) {
  for (const stroke of unfinished) {
    stroke.paint(painter);
  }
}
