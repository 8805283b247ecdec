// The messages of docs/protocol.md, as far as the page uses them.

/** @import {Cell} from "./geometry.js" */

export const VERSION = 1;
export const MAX_VIEW = 2048;
export const MAX_STROKE_CELLS = 16384;
export const MAX_UPLOAD_BYTES = 4 << 20;

/** @typedef {"turns" | "build"} DuelKind */
/** @typedef {{name: string, connected: boolean}} Player */
/** @typedef {[x: number, y: number, seat: number]} OwnedCell */
/**
 * @typedef {{kind: "pass"}
 *   | {kind: "kill", cell: Cell}
 *   | {kind: "birth", cell: Cell, price: Cell[]}} Move
 */
/** @typedef {{seat: number, move: Move, text: string}} PlayedMove */

/**
 * @typedef {object} Duel
 * @property {DuelKind} kind
 * @property {"turn" | "building" | "running" | "over"} phase
 * @property {number} budget
 * @property {number | null} winner
 * @property {boolean[]} awaits
 * @property {boolean[]} present
 * @property {string} headline
 * @property {{seat: number, level: string} | null} computer
 * @property {PlayedMove | null} showing
 * @property {PlayedMove | null} last_move
 * @property {boolean} can_take_back
 */

/**
 * @typedef {object} State
 * @property {number} generation
 * @property {boolean} running
 * @property {number} milliseconds
 * @property {string} edges
 * @property {[number, number] | null} size
 * @property {[number, number, number, number] | null} bounds
 * @property {string} rule
 * @property {boolean} reproduction
 * @property {boolean} kill
 * @property {number[]} population
 * @property {number[]} territory
 * @property {string | null} verdict
 * @property {Duel | null} duel
 * @property {number | null} seat
 * @property {(Player | null)[]} players
 * @property {number} watchers
 * @property {number} taken
 * @property {boolean} can_undo
 * @property {boolean} replaced
 * @property {string | null} save_error
 * @property {string | null} halted
 * @property {Challenge | null} challenge
 * @property {{kind: DuelKind, phase: string} | null} duel_beside
 */

/**
 * @typedef {object} Challenge
 * @property {number} by
 * @property {DuelKind} kind
 * @property {boolean} rematch
 * @property {string} rule
 * @property {boolean} kill
 */

/**
 * @typedef {object} Shape
 * @property {string} shape
 * @property {string} name
 * @property {string} group
 * @property {string} about
 * @property {[number, number]} size
 * @property {OwnedCell[]} cells
 * @property {boolean} mixed
 */

/**
 * @typedef {object} Welcome
 * @property {string} key
 * @property {string[]} features
 * @property {Shape[]} shapes
 * @property {{name: string, rule: string, about: string}[]} rules
 * @property {{id: number, name: string}} room
 * @property {number[][] | null} colors
 */

/**
 * @typedef {object} RoomListing
 * @property {number} id
 * @property {string} name
 * @property {string} path
 * @property {(Player | null)[]} players
 * @property {number} watchers
 * @property {number} free_seats
 * @property {boolean} dueling
 */

/** @typedef {{born: OwnedCell[], dying: Cell[], population: number[]}} Forecast */

/**
 * What the server may send, by its `type`. `cells` stands for a binary message.
 * @typedef {object} Notices
 * @property {Welcome} welcome
 * @property {State} state
 * @property {ArrayBuffer} cells
 * @property {{tiles: string}} territory
 * @property {Forecast} preview
 * @property {{rooms: RoomListing[], limit: number}} rooms
 * @property {{id: number, name: string, path: string}} room
 * @property {{name: string, text: string}} file
 * @property {{text: string, more: boolean}} board
 * @property {{message: string}} no_board
 * @property {{message: string}} news
 * @property {{message: string}} error
 */

/** @typedef {{type: string, [field: string]: unknown}} Request */

/**
 * A warning that a duel is not of plain Life, or nothing if it is.
 * @param {{rule: string, kill: boolean}} terms
 * @param {{name: string, rule: string}[]} knownRules
 */
export function unusualRules({ rule, kill }, knownRules) {
  if (rule === "B3/S23" && !kill) return "";

  const known = knownRules.find((candidate) => candidate.rule === rule);
  const name = known ? `${known.name} (${rule})` : rule;
  return kill ? `Played under ${name} with the kill rule.` : `Played under ${name}.`;
}
