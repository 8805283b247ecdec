// Scenarios of duels between people.
import assert from "node:assert/strict";
import {
  BUILD_SIZE,
  ENDING,
  SERVED_SIZE,
  TURNS_SIZE,
  cellsOf,
  clickCell,
  eventually,
  goHome,
  goToBoard,
  openPage,
  placeShape,
  readBoard,
  resign,
  saveScreenshot,
  startDuel,
  waitForSituation,
  waitForText,
} from "./pages.mjs";

async function assertSameEnding(pages, size) {
  const endings = [];
  for (const page of pages) {
    await waitForText(page, "#status", ENDING);
    const board = await readBoard(page, size);
    endings.push(board.rows);
  }

  assert.match(endings[0].join(""), /[OI]/);
  for (const ending of endings) {
    assert.deepEqual(ending, endings[0]);
  }
}

async function playBirth(page) {
  const board = await readBoard(page, TURNS_SIZE);
  const newborn = cellsOf(board, ".")[20];
  const price = cellsOf(board, "O").slice(0, 2);
  for (const cell of [newborn, ...price]) {
    await clickCell(page, board, cell);
  }

  await waitForText(page, "#after-move1", /\d/);
  await saveScreenshot(page, "turns");
  const promised = await page.textContent("#after-move1");
  await page.click("#confirm");
  return promised;
}

async function playKill(page, letter) {
  const board = await readBoard(page, TURNS_SIZE);
  await clickCell(page, board, cellsOf(board, letter)[0]);
  await page.click("#confirm");
}

async function declineChallenge(challenger, opponent) {
  await goHome(challenger);
  await challenger.click("#turns");
  await waitForText(opponent, "#challenge-title", "challenges you to a Turns duel");
  assert.equal(await opponent.title(), "A challenge · Duolife");
  assert.equal(await challenger.title(), "Room 1 · Duolife");
  const alertIcon = await opponent.getAttribute("#tab-icon", "href");
  assert.notEqual(await challenger.getAttribute("#tab-icon", "href"), alertIcon);

  await opponent.click("#decline");
  await waitForText(challenger, "#toast", "declined");
  await eventually(async () => assert.equal(await opponent.title(), "Room 1 · Duolife"));
}

export async function turnsDuel(browser, link) {
  const first = await openPage(browser, link);
  const second = await openPage(browser, link);
  const watcher = await openPage(browser, link);
  assert(await watcher.isDisabled("#run"));

  await placeShape(first, SERVED_SIZE, "glider", [5, 5]);
  await waitForText(second, "#score1", /^5$/);
  const drawing = await readBoard(second, SERVED_SIZE);

  await declineChallenge(first, second);
  await startDuel(first, second, "turns");
  await waitForText(first, "#status", "your move");
  const promised = await playBirth(first);
  await waitForText(second, "#status", "your move");
  assert.equal(await second.textContent("#score1"), promised);
  assert.match(await second.textContent("#last-move"), /birth/);

  await second.reload();
  await waitForText(second, "#status", "your move");
  await waitForSituation(second, "duel");
  await playKill(second, "O");
  await waitForText(first, "#status", "Round 2 of 100: your move");

  await first.click("#resign");
  await first.click("#resign-no");
  assert(await first.isEnabled("#pass"));
  await resign(first);
  await waitForText(second, "#status", "resigned");
  await assertSameEnding([first, second, watcher], TURNS_SIZE);

  await second.click("#rematch");
  await first.click("#accept");
  await waitForText(watcher, "#status", "Round 1 of 100");
  await resign(second);

  await second.click("#leave");
  await waitForSituation(second, "board");
  await waitForText(first, "#prompt", "has left");
  assert.match(await first.textContent("#status"), ENDING);
  assert.deepEqual((await readBoard(second, SERVED_SIZE)).rows, drawing.rows);

  await first.click("#leave");
  await goToBoard(first);
  assert.deepEqual((await readBoard(first, SERVED_SIZE)).rows, drawing.rows);
}

export async function buildDuel(browser, link) {
  const first = await openPage(browser, link);
  const second = await openPage(browser, link);
  const watcher = await openPage(browser, link);

  await startDuel(second, first, "build");
  await placeShape(first, BUILD_SIZE, "beehive", [10, 14]);
  await waitForText(first, "#prompt", "costs 6 cells");
  await waitForText(first, "#status", "24 of 30");
  await placeShape(second, BUILD_SIZE, "r-pentomino", [34, 14]);
  await waitForText(second, "#status", "25 of 30");
  await second.click("#undo");
  await waitForText(second, "#status", "30 of 30");
  await placeShape(second, BUILD_SIZE, "glider", [36, 20]);
  await waitForText(second, "#status", "25 of 30");

  assert.deepEqual(cellsOf(await readBoard(second, BUILD_SIZE), "O"), []);
  assert.deepEqual(cellsOf(await readBoard(watcher, BUILD_SIZE), "I"), []);

  await first.click("#ready");
  await waitForText(second, "#note1", "ready");
  await saveScreenshot(second, "build");
  await second.click("#ready");
  await assertSameEnding([first, second, watcher], BUILD_SIZE);

  const ending = await readBoard(first, BUILD_SIZE);
  await first.click("#replay");
  await waitForText(first, "#prompt", "Replay: generation");
  await waitForText(first, "#prompt", "play again");
  await eventually(async () => {
    assert.deepEqual((await readBoard(first, BUILD_SIZE)).rows, ending.rows);
  });
}

/** The test that runs this plays the other side in the editor, and follows what is printed. */
export async function duelWithEditor(browser, link) {
  const page = await openPage(browser, link);
  console.log("seated");

  await waitForText(page, "#name2", /^User 2$/);
  await goHome(page);
  await page.click("#build");
  await page.locator("#challenge[open], body[data-situation=duel]").waitFor({ state: "attached" });
  console.log("challenged");

  await waitForSituation(page, "duel");
  await placeShape(page, BUILD_SIZE, "beehive", [40, 20]);
  await waitForText(page, "#toast", "half");
  await placeShape(page, BUILD_SIZE, "beehive", [5, 21]);
  await waitForText(page, "#status", "24 of 30");
  await page.click("#ready");
  console.log("built");

  await waitForText(page, "#status", ENDING);
  const ending = await readBoard(page, BUILD_SIZE);
  console.log(ending.rows.join("\n"));
}
