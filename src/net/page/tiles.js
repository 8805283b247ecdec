// The cells that the server has sent, kept in the protocol's tiles.

import { overlap } from "./geometry.js";

/** @import {Area, Cell} from "./geometry.js" */

const SIDE = 48;
const GROUP = 8;

/**
 * Reads one tile's rows into `seats`, and gives the offset of what follows them.
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {Uint8Array} seats
 */
function readRows(bytes, start, seats) {
  let offset = start;
  for (let row = 0; row < SIDE; row++) {
    const groups = bytes[offset];
    offset += 1;

    for (let group = 0; group < SIDE / GROUP; group++) {
      const holdsLife = (groups >> group) & 1;
      if (!holdsLife) continue;

      const alive = bytes[offset];
      const second = bytes[offset + 1];
      offset += 2;

      const first = row * SIDE + group * GROUP;
      for (let bit = 0; bit < GROUP; bit++) {
        seats[first + bit] = ((alive >> bit) & 1) + ((second >> bit) & 1);
      }
    }
  }
  return offset;
}

/** For each cell, the seat that has it, or 0. */
export class Tiles {
  /** @type {Map<string, {area: Area, seats: Uint8Array}>} */
  #tiles = new Map();

  clear() {
    this.#tiles.clear();
  }

  /**
   * Takes in the tiles that have changed.
   * @param {Uint8Array} bytes
   */
  update(bytes) {
    const numbers = new DataView(bytes.buffer, bytes.byteOffset);
    let offset = 0;

    while (offset < bytes.length) {
      const column = numbers.getInt32(offset, true);
      const row = numbers.getInt32(offset + 4, true);
      const start = offset + 8;

      const name = `${column},${row}`;
      const seats = this.#tiles.get(name)?.seats.fill(0) ?? new Uint8Array(SIDE * SIDE);
      offset = readRows(bytes, start, seats);

      const isEmpty = offset - start === SIDE;
      if (isEmpty) {
        this.#tiles.delete(name);
      } else {
        const area = { x: column * SIDE, y: row * SIDE, width: SIDE, height: SIDE };
        this.#tiles.set(name, { area, seats });
      }
    }
  }

  /** @param {Cell} cell */
  get([x, y]) {
    const tile = this.#tiles.get(`${Math.floor(x / SIDE)},${Math.floor(y / SIDE)}`);
    if (!tile) return 0;
    return tile.seats[(y - tile.area.y) * SIDE + (x - tile.area.x)];
  }

  /**
   * Colors the cells that have a seat, in a picture of `view` with one pixel to a cell.
   * @param {Uint32Array} pixels
   * @param {Area} view
   * @param {Uint32Array} colors By seat.
   */
  paint(pixels, view, colors) {
    for (const { area, seats } of this.#tiles.values()) {
      const shown = overlap(area, view);
      for (let y = shown.y; y < shown.y + shown.height; y++) {
        const from = (y - area.y) * SIDE + (shown.x - area.x);
        const to = (y - view.y) * view.width + (shown.x - view.x);
        for (let index = 0; index < shown.width; index++) {
          const seat = seats[from + index];
          if (seat) pixels[to + index] = colors[seat];
        }
      }
    }
  }
}
