// Scenarios in which the users have different rules.
import assert from "node:assert/strict";
import {
  BUILD_SIZE,
  ENDING,
  eventually,
  goHome,
  openPage,
  placeShape,
  saveScreenshot,
  startDuel,
  waitForText,
} from "./pages.mjs";

async function setRules(page, first, second) {
  await page.fill("#species-rule1", first);
  await page.fill("#species-rule2", second);
  await page.click("#set-species");
}

export async function twoRules(browser, link) {
  const first = await openPage(browser, link);
  const second = await openPage(browser, link);

  await first.click("#species");
  await setRules(first, "Life", "B2/S34H");
  await waitForText(first, "#species-error", "same neighbors");
  await saveScreenshot(first, "rules");
  await setRules(first, "Life", "HighLife");
  await waitForText(second, "#board-facts", "B3/S23 vs B36/S23");

  await second.click("#conversion");
  await eventually(async () => assert(await first.isChecked("#conversion")));
}

export async function drawOnHexagons(browser, link) {
  const page = await openPage(browser, link);
  await page.click("#species");
  await setRules(page, "B2/S34H", "B2/S34H");
  await waitForText(page, "#board-facts", "B2/S34H");

  // Two cells side by side have two neighbors in common on hexagons, and four on squares.
  await page.focus("#board");
  for (const key of ["ArrowLeft", "Space", "ArrowRight", "Space"]) {
    await page.keyboard.press(key);
  }
  await waitForText(page, "#score1", /^2$/);
  await page.keyboard.press("n");
  await waitForText(page, "#generation", /1$/);
  await waitForText(page, "#score1", /^2$/);

  await page.click("#random");
  await waitForText(page, "#score2", /\d\d/);
  await saveScreenshot(page, "hexagons");
}

export async function pickSpecies(browser, link) {
  const first = await openPage(browser, link);
  const second = await openPage(browser, link);
  await goHome(second);
  await second.check("#picks-species");
  await startDuel(second, first, "build");

  await second.selectOption("#own-species", { index: 1 });
  const name = await second.textContent("#own-species option:checked");
  await placeShape(first, BUILD_SIZE, "beehive", [10, 14]);
  await placeShape(second, BUILD_SIZE, "glider", [36, 20]);
  await waitForText(second, "#status", "25 of 30");
  await saveScreenshot(second, "species");
  assert(!(await first.innerText("main")).includes(`${name} (`));

  await first.click("#ready");
  await second.click("#ready");
  await waitForText(first, "#status", ENDING);
  assert((await first.innerText("body")).includes(name));
  await saveScreenshot(first, "species-ending");
}
