// Cells, and rectangles of them.

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/** @param {Cell} cell @returns {Area} */
export function areaOfCell([x, y]) {
  return { x, y, width: 1, height: 1 };
}

/** @param {Cell} one @param {Cell} other */
export function isSameCell(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

/** @param {Area} area @param {Cell} cell */
export function contains(area, [x, y]) {
  return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/**
 * @param {Area} one
 * @param {Area} other
 * @returns {Area}
 */
export function overlap(one, other) {
  const x = Math.max(one.x, other.x);
  const y = Math.max(one.y, other.y);
  const right = Math.min(one.x + one.width, other.x + other.width);
  const bottom = Math.min(one.y + one.height, other.y + other.height);
  return { x, y, width: Math.max(right - x, 0), height: Math.max(bottom - y, 0) };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * The cells of a straight line, with both its ends.
 * @param {Cell} from
 * @param {Cell} to
 */
export function lineBetween(from, to) {
  const across = to[0] - from[0];
  const down = to[1] - from[1];
  const steps = Math.max(Math.abs(across), Math.abs(down));

  const cells = [from];
  for (let step = 1; step <= steps; step++) {
    const x = from[0] + Math.round((across * step) / steps);
    const y = from[1] + Math.round((down * step) / steps);
    cells.push([x, y]);
  }
  return cells;
}
