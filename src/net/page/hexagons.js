// The outlines of cells under a hexagonal rule.

/** @import {Camera} from "./camera.js" */
/** @import {Area} from "./geometry.js" */

/**
 * Adds the hexagon of a cell to a path. Its tips reach a sixth of its box beyond that.
 * @param {Path2D} path
 * @param {[number, number, number, number]} box The cell's left, top, width and height.
 * @param {number} inset In device pixels.
 */
export function addHexagon(path, [left, top, width, height], inset = 0) {
  const x = left + width / 2;
  const y = top + height / 2;
  const across = width / 2 - inset;
  const toTip = (2 * height) / 3 - inset;
  const toCorner = toTip / 2;

  path.moveTo(x, y - toTip);
  path.lineTo(x + across, y - toCorner);
  path.lineTo(x + across, y + toCorner);
  path.lineTo(x, y + toTip);
  path.lineTo(x - across, y + toCorner);
  path.lineTo(x - across, y - toCorner);
  path.lineTo(x, y - toTip);
}

/**
 * The hexagon of one cell, or the parallelogram of several.
 * @param {Area} area
 * @param {Camera} camera
 */
export function outlineOf(area, camera) {
  const path = new Path2D();
  if (area.width === 1 && area.height === 1) {
    addHexagon(path, camera.boxOf(area));
    return path;
  }

  const [topLeft, top, width] = camera.boxOf({ ...area, height: 1 });
  const [bottomLeft, , , height] = camera.boxOf(area);
  path.moveTo(topLeft, top);
  path.lineTo(topLeft + width, top);
  path.lineTo(bottomLeft + width, top + height);
  path.lineTo(bottomLeft, top + height);
  path.closePath();
  return path;
}
