// Plays a scenario in real pages: node play.mjs SCENARIO LINK. Boards are read off the canvas.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const [scenario, link] = process.argv.slice(2);
const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

async function visit(options = {}) {
  const page = await (await browser.newContext({ colorScheme: "light", viewport: { width: 1100, height: 760 }, ...options })).newPage();
  page.on("pageerror", (error) => assert.fail(error));
  page.on("request", (request) => assert(request.url().startsWith(link) || /^(data|blob):/.test(request.url()), request.url()));
  await page.goto(link);
  await says(page, "#status", /You are/);
  return page;
}

const says = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor({ timeout: 60000 });

async function snap(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}

/** Where the board is in the page, and its cells as rows of . O and I. */
function look(page, width, height) {
  return page.evaluate(async ([width, height]) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const canvas = document.getElementById("board");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const at = (x, y) => data.subarray(4 * (Math.floor(y) * canvas.width + Math.floor(x))).subarray(0, 3).join();
    const row = Math.floor(canvas.height / 2) * canvas.width;
    let margin = 0;
    while (data[4 * (row + margin)] === 216) margin++;
    const side = Math.round((canvas.width - 2 * margin) / width);
    const top = (canvas.height - side * height) / 2;
    const letter = (x, y) => ({ "45,140,230": "O", "235,130,20": "I" })[at(margin + (x + 0.22) * side, top + (y + 0.5) * side)] ?? ".";
    const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => letter(x, y)).join(""));
    const box = canvas.getBoundingClientRect();
    return { rows, left: box.left + margin / devicePixelRatio, top: box.top + top / devicePixelRatio, side: side / devicePixelRatio };
  }, [width, height]);
}

const middle = ({ left, top, side }, x, y) => [left + (x + 0.5) * side, top + (y + 0.5) * side];
const cellsOf = ({ rows }, letter) => rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === letter ? [[x, y]] : [])));

async function place(page, shape, x, y) {
  await page.selectOption("#tool", shape);
  await page.mouse.click(...middle(await look(page, 48, 32), x, y));
}

async function assertSameEnding(pages, width, height) {
  await Promise.all(pages.map((page) => says(page, "#status", /wins|draw/)));
  const boards = await Promise.all(pages.map(async (page) => (await look(page, width, height)).rows));
  assert(boards[0].join("").match(/[OI]/) || (await pages[0].textContent("#status")).includes("both died"));
  boards.forEach((board) => assert.deepEqual(board, boards[0]));
}

const scenarios = {
  async duels() {
    const [first, second, watcher] = [await visit(), await visit(), await visit()];
    await first.fill("#name", "<img src=x onerror=1>");
    await first.press("#name", "Enter");
    await says(second, "#name1", "<img src=x onerror=1>");
    assert(await watcher.isDisabled("#run"));

    await first.click("#turns");
    await says(first, "#status", "your move");
    const start = await look(first, 18, 16);
    for (const cell of [cellsOf(start, ".")[20], ...cellsOf(start, "O").slice(0, 2)]) await first.mouse.click(...middle(start, ...cell));
    await says(first, "#status", "The dots");
    await snap(first, "turns");
    await first.click("#confirm");
    await says(second, "#status", "your move");
    await second.reload();
    for (let turn = 1; ; turn++) {
      const [mover, letter] = [[first, "I"], [second, "O"]][turn % 2];
      await says(mover, "#generation", new RegExp(`^Generation ${turn}$`));
      if (!(await mover.textContent("#status")).includes("your move")) break;
      // The second player attacks, and the first soon only passes, which brings the duel to an end.
      if (mover === first && turn > 4) await mover.click("#pass");
      else {
        const board = await look(mover, 18, 16);
        await mover.mouse.click(...middle(board, ...cellsOf(board, letter)[0]));
        await mover.click("#confirm");
      }
    }
    await assertSameEnding([first, second, watcher], 18, 16);

    await second.locator("#speed").fill("6");
    await second.click("#build");
    await Promise.all([first, second].map((page) => says(page, "#status", "30 of 30")));
    await place(first, "acorn", 10, 14);
    await place(second, "r-pentomino", 34, 14);
    await says(second, "#status", "25 of 30");
    await says(first, "#status", "23 of 30");
    await snap(second, "build");
    assert.deepEqual([cellsOf(await look(second, 48, 32), "O"), cellsOf(await look(watcher, 48, 32), "I")], [[], []]);
    await Promise.all([first, second].map((page) => page.click("#ready")));
    await assertSameEnding([first, second, watcher], 48, 32);
    console.log("passed");
  },

  async phone() {
    const page = await visit({ viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const [board, touch] = [await look(page, 30, 30), await page.context().newCDPSession(page)];
    for (const [type, ...cells] of [["touchStart", 3], ["touchMove", 12], ["touchEnd"]]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: cells.map((x) => middle(board, x, 5)).map(([x, y]) => ({ x, y })) });
    }
    await page.touchscreen.tap(...middle(board, 4, 5));
    await says(page, "#score1", /^9 cells/);
    assert.equal((await look(page, 30, 30)).rows[5], "...O.OOOOOOOO".padEnd(30, "."));
    await page.tap("#sit");
    await says(page, "#name2", "(you)");

    await page.setInputFiles("#file", { name: "a.cells", mimeType: "text/plain", buffer: Buffer.from("\ufeffOOO\r\n", "utf16le") });
    await says(page, "#score2", /^3 cells/);
    await page.tap("#step");
    await says(page, "#generation", /1$/);
    const [download] = await Promise.all([page.waitForEvent("download"), page.tap("#download")]);
    assert.equal(readFileSync(await download.path(), "utf8"), "!Name: Duolife board\n!Strains: 3B\nO\nO\nO\n");
    await page.tap("#random");
    await page.tap("#run");
    await says(page, "#generation", /\d\d/);
    await page.tap("#reset");
    await says(page, "#generation", / 0$/);
    await page.tap("#turns");
    await says(page, "#name1", "Computer");
    await says(page, "#status", "your move");
    await page.evaluate(() => scrollTo(0, 0));
    await snap(page, "phone");
    console.log("passed");
  },

  async editor() {
    const page = await visit();
    console.log("seated");
    await says(page, "#name2", /^User 2$/);
    await page.click("#build");
    await says(page, "#status", "30 of 30");
    await place(page, "pulsar", 2, 2);
    await says(page, "#error", "budget");
    await place(page, "beehive", 4, 20);
    await says(page, "#status", "24 of 30");
    await page.click("#ready");
    console.log("built");
    await says(page, "#status", /wins|draw/);
    console.log((await look(page, 48, 32)).rows.join("\n"));
  },
};

try {
  await scenarios[scenario]();
} finally {
  await browser.close();
}
