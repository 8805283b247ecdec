// Scenarios on a room's own board.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import {
  SERVED_SIZE,
  cellsOf,
  clickCell,
  eventually,
  openPage,
  readBoard,
  waitForCells,
  waitForText,
} from "./pages.mjs";

async function pressKeys(page, keys) {
  for (const key of keys.split(" ")) {
    await page.keyboard.press(key);
  }
}

async function makeNewBoard(page, size) {
  await page.click("#new-board");
  await page.check("input[value=bounded]");
  await page.fill("#new-width", String(size.width));
  await page.fill("#new-height", String(size.height));
  await page.fill("#new-rule", "nonsense");
  await page.click("#create");
  await waitForText(page, "#new-board-error", /\w/);

  await page.fill("#new-rule", "B36/S23");
  await page.click("#create");
  await waitForText(page, "#board-facts", `${size.width} × ${size.height} bounded, B36/S23`);
}

async function drawBlinkerByKeyboard(page, size) {
  await pressKeys(page, "ArrowLeft ArrowLeft Space ArrowRight Space ArrowRight Space");
  await waitForText(page, "#score1", /^3$/);
  await pressKeys(page, "n");
  await waitForText(page, "#generation", /1$/);
  await waitForCells(page, size, "O", [
    [5, 3],
    [5, 4],
    [5, 5],
  ]);
}

/** The middle of a cell, as the canvas has it. */
function colorOf(page, board, [x, y]) {
  return page.evaluate(
    ([x, y]) => {
      const canvas = document.getElementById("board");
      const box = canvas.getBoundingClientRect();
      return canvas
        .getContext("2d")
        .getImageData(x - box.left, y - box.top, 1, 1)
        .data.join();
    },
    [board.left + (x + 0.5) * board.side, board.top + (y + 0.5) * board.side],
  );
}

async function showTerritory(page, size) {
  const board = await readBoard(page, size);
  const ground = await colorOf(page, board, [4, 4]);
  await page.check("#territory");
  await waitForText(page, "#note1", "holds 5");
  await eventually(async () => assert.notEqual(await colorOf(page, board, [4, 4]), ground));
  assert.equal(await colorOf(page, board, [0, 0]), ground);
  await page.uncheck("#territory");
}

async function resetKeepsKill(page, size) {
  await page.check("#kill");
  await page.click("#reset");
  await waitForCells(page, size, "O", [
    [4, 4],
    [5, 4],
    [6, 4],
  ]);
  assert(await page.isChecked("#kill"));
}

/** The cells that a shape's ghost tints are those that it then takes. */
async function placeTurnedShape(page, size) {
  await page.click("#clear");
  await waitForText(page, "#score1", /^0$/);
  const board = await readBoard(page, size);
  const ground = await colorOf(page, board, [0, 0]);

  await page.click("#shape");
  await page.click('[data-shape="acorn"]');
  await pressKeys(page, "r f");
  await page.hover("#board");
  await readBoard(page, size);
  const ghost = [];
  for (const cell of cellsOf(board, ".")) {
    if ((await colorOf(page, board, cell)) !== ground) ghost.push(cell);
  }
  assert.equal(ghost.length, 7);

  await page.click("#board");
  await page.hover("#undo");
  await waitForCells(page, size, "O", ghost);
  await page.click("#undo");
  await waitForText(page, "#score1", /^0$/);
}

export async function boardTools(browser, link) {
  const size = { width: 11, height: 9 };
  const page = await openPage(browser, link);
  await makeNewBoard(page, size);
  await drawBlinkerByKeyboard(page, size);
  await showTerritory(page, size);
  await resetKeepsKill(page, size);
  await placeTurnedShape(page, size);
}

async function openFile(page, buffer) {
  await page.locator("#open:enabled").waitFor();
  await page.setInputFiles("#file", { name: "a.cells", mimeType: "text/plain", buffer });
}

/** Each file has another number of cells, which shows that it was read. The last is a blinker. */
async function openEveryEncoding(page) {
  const longComment = `!${"a long story ".repeat(5)}\n`.repeat(20000);
  const files = [
    [1, Buffer.from("O\n", "utf8")],
    [2, Buffer.from("\ufeffOO\n", "utf8")],
    [4, Buffer.from("!Name: Caf\u00e9\nOOOO\n", "latin1")],
    [5, Buffer.from("\ufeffOOOOO\r\n", "utf16le").swap16()],
    [6, gzipSync("OOOOOO\n")],
    [7, Buffer.from(`${longComment}OOOOOOO\n`)],
    [3, Buffer.from("\ufeffOOO\r\n", "utf16le")],
  ];
  for (const [population, bytes] of files) {
    await openFile(page, bytes);
    await waitForText(page, "#score1", new RegExp(`^${population}$`));
  }
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await file.path());
}

export async function files(browser, link) {
  const page = await openPage(browser, link);
  await openEveryEncoding(page);
  await page.click("#step");
  await waitForText(page, "#generation", /1$/);
  assert.match(String(await download(page, "#download")), /\nO\nO\nO\n$/);
  const saved = await download(page, "#save");

  await openFile(page, Buffer.from("x = 1, y = 1, rule = Nonsense\no!"));
  await waitForText(page, "#toast[data-kind=error]", /^Could not open a.cells: .*Nonsense/);
  await clickCell(page, await readBoard(page, SERVED_SIZE), [0, 0]);
  await waitForText(page, "#score1", /^4$/);
  assert(await page.isHidden("#toast"));

  await openFile(page, saved);
  await waitForText(page, "#score1", /^3$/);
}

/** The server's board has a white cell at 0, 0 and a black one at 1, 0. */
export async function fileColors(browser, link) {
  const page = await openPage(browser, link);
  const board = await readBoard(page, SERVED_SIZE);
  const expectations = [
    ["light", "170,170,170,255", "0,0,0,255"],
    ["dark", "255,255,255,255", "85,85,85,255"],
  ];
  for (const [colorScheme, first, second] of expectations) {
    await page.emulateMedia({ colorScheme });
    await eventually(async () => {
      assert.equal(await colorOf(page, board, [0, 0]), first);
      assert.equal(await colorOf(page, board, [1, 0]), second);
    });
  }
}
