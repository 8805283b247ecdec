// The seats' colors, when the board's file has its own.

import { store } from "./store.js";

/** @typedef {number[]} Rgb */

const SEAT_PROPERTIES = ["--first", "--second"];
/** The most luma, out of 255, that shows on the light theme, and the least on the dark one. */
const MOST_ON_LIGHT = 170;
const LEAST_ON_DARK = 85;

export const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/**
 * A file's colors were chosen for some other background, and white cells would vanish on white.
 * @param {Rgb} color
 * @returns {Rgb}
 */
function madeVisible(color) {
  const [red, green, blue] = color;
  const luma = 0.299 * red + 0.587 * green + 0.114 * blue;

  if (darkTheme.matches && luma < LEAST_ON_DARK) {
    const whiteShare = (LEAST_ON_DARK - luma) / (255 - luma);
    return color.map((channel) => channel + whiteShare * (255 - channel));
  }
  if (!darkTheme.matches && luma > MOST_ON_LIGHT) {
    return color.map((channel) => (channel * MOST_ON_LIGHT) / luma);
  }
  return color;
}

/** Puts the file's colors in place of the style sheet's, or takes them away. */
export function applySeatColors() {
  const { style } = document.documentElement;
  for (const [index, property] of SEAT_PROPERTIES.entries()) {
    const color = store.welcome.colors?.[index];
    if (color) {
      style.setProperty(property, `rgb(${madeVisible(color).map(Math.round).join()})`);
    } else {
      style.removeProperty(property);
    }
  }
}
