// The socket and the controls. Whatever a person wrote goes into the page as text, never as markup.

/**
 * @typedef {object} State
 * @property {number} generation
 * @property {boolean} running
 * @property {number} milliseconds
 * @property {[number, number] | null} size
 * @property {[number, number, number, number] | null} bounds
 * @property {string} rule
 * @property {boolean} reproduction
 * @property {boolean} kill
 * @property {number[]} population
 * @property {number[]} territory
 * @property {string | null} verdict
 * @property {{phase: string, awaits: boolean[], status: string} | null} duel
 * @property {number | null} seat
 * @property {({name: string, connected: boolean} | null)[]} players
 * @property {number} watchers
 */
/** @typedef {{kind: "pass"} | {kind: "kill", cell: Cell} | {kind: "birth", cell: Cell, price: Cell[]}} Move */
/**
 * @typedef {{type: "welcome", key: string, shapes: {shape: string, name: string, group: string}[]}
 *   | {type: "state"} & State
 *   | {type: "preview", born: [number, number, number][], dying: Cell[]}
 *   | {type: "file", name: string, text: string}
 *   | {type: "error", message: string}} Notice
 */

const PROTOCOL = 1;
const MAX_MESSAGE_BYTES = 1 << 20;
const MAX_STROKE_CELLS = 16384;
const SPEEDS = [500, 200, 100, 50, 25, 10, 0];
const INKS = ["ground", "first", "second"];

/** @type {(id: string) => HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const picture = new BoardPicture(/** @type {HTMLCanvasElement} */ (document.getElementById("board")));

/** @type {WebSocket} */
let socket;
/** @type {State | null} */
let state = null;
/** The move being marked out. @type {Move} */
let draft = { kind: "pass" };
/** @type {Mark[]} */
let preview = [];
/** Strokes and views wait here a moment, to keep under the limit on messages. @type {{type: string, cells?: Cell[]}[]} */
let waiting = [];
let turns = 0;
let errorTimer = 0;
let isDrawingDue = false;

/** Storage can be switched off, and the page works without it. @type {(key: string, value?: string) => string | null} */
function remembered(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

function flush() {
  if (socket.readyState === WebSocket.OPEN) waiting.forEach((request) => socket.send(JSON.stringify(request)));
  waiting = [];
}

/** @param {{type: string, [field: string]: unknown}} request */
function send(request) {
  waiting.push(request);
  flush();
}

/** @param {{type: string, cells?: Cell[]}} request */
function sendSoon(request) {
  const last = waiting.at(-1);
  if (!last) setTimeout(flush, 25);
  const cells = last?.cells?.concat(request.cells ?? []);
  if (last?.type === request.type && (cells?.length ?? 0) <= MAX_STROKE_CELLS) Object.assign(last, request, { cells });
  else waiting.push(request);
}

/** @param {string} message */
function showError(message) {
  Object.assign(control("error"), { textContent: message.charAt(0).toUpperCase() + message.slice(1), hidden: false });
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => (control("error").hidden = true), 5000);
}

function connect() {
  const address = new URL("socket" + location.search, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    picture.tiles.clear();
    waiting = [];
    send({ type: "hello", version: PROTOCOL, name: control("name").value, key: remembered("key"), seat: state?.seat });
    viewChanged();
  };
  socket.onmessage = ({ data }) => (typeof data === "string" ? receive(JSON.parse(data)) : picture.update(data));
  socket.onclose = () => {
    control("status").textContent = "The connection was lost. Trying again…";
    setTimeout(connect, 1000);
  };
}

/** @param {Notice} notice */
function receive(notice) {
  if (notice.type === "welcome") {
    remembered("key", notice.key);
    if (control("tool").querySelector("optgroup")) return;
    for (const label of new Set(notice.shapes.map(({ group }) => group))) {
      const options = notice.shapes.filter(({ group }) => group === label).map(({ name, shape }) => new Option(name, shape));
      control("tool").appendChild(Object.assign(document.createElement("optgroup"), { label })).append(...options);
    }
  } else if (notice.type === "state") {
    const before = state;
    state = notice;
    if (!before || String(before.size) !== String(state.size)) fit();
    if (before?.generation !== state.generation || before.duel?.status !== state.duel?.status) mark({ kind: "pass" });
    showState(state);
  } else if (notice.type === "preview" && isMyTurn()) {
    /** @type {(cell: Cell, strain: number) => Mark} */
    const dot = (cell, strain) => ({ cell, ink: INKS[strain], shape: "dot" });
    preview = [...notice.born.map(([x, y, strain]) => dot([x, y], strain)), ...notice.dying.map((cell) => dot(cell, 0))];
  } else if (notice.type === "file") {
    const href = URL.createObjectURL(new Blob([notice.text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: notice.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } else if (notice.type === "error") {
    showError(notice.message);
  }
  drawSoon();
}

const isAwaited = () => Boolean(state?.seat && state.duel?.awaits[state.seat - 1]);
const isMyTurn = () => isAwaited() && state?.duel?.phase === "turn";
const isAlone = () => Boolean(state?.seat && !state.players[2 - state.seat]);
const isComplete = () => draft.kind !== "birth" || draft.price.length === 2;

/** @param {State} state @returns {string} */
function statusOf({ duel, verdict, seat }) {
  if (!duel) return verdict ?? (seat ? `You are User ${seat}. Draw some cells, and press Start.` : "You are watching.");
  if (duel.phase === "over") return `${duel.status}. Reset and Start replay it.`;
  if (!isMyTurn()) return duel.status;
  if (draft.kind === "pass") return `${duel.status}. Tap a cell to kill it, or an empty one for a birth.`;
  return isComplete() ? "The dots show what follows." : "Tap two of your cells to give up.";
}

/** @param {State} state */
function showState(state) {
  const { duel, seat, players } = state;
  const isFree = Boolean(seat) && (!duel || duel.phase === "over");
  const isBuilding = isAwaited() && !isMyTurn();
  const freeSeat = players.findIndex((player) => !player) + 1;
  const texts = {
    status: statusOf(state),
    run: state.running ? "Stop" : "Start",
    generation: `Generation ${state.generation.toLocaleString("en-US")}`,
    rule: state.rule,
    pace: state.milliseconds ? `${state.milliseconds} ms` : "Fastest",
    watchers: state.watchers ? `${state.watchers} watching` : "",
    sit: `Play as User ${freeSeat}`,
  };
  for (const [id, text] of Object.entries(texts)) {
    if (control(id).textContent !== text) control(id).textContent = text;
  }
  players.forEach((player, index) => {
    const note = seat === index + 1 ? " (you)" : !player ? " (free)" : player.connected ? "" : " (away)";
    control(`name${index + 1}`).textContent = (player?.name || `User ${index + 1}`) + note;
    control(`score${index + 1}`).textContent = `${state.population[index]} cells, ${state.territory[index]} territory`;
  });
  const shown = { confirm: isMyTurn(), pass: isMyTurn(), ready: isBuilding, end: seat && !isFree, level: isAlone(), sit: freeSeat && (isFree || !seat) };
  Object.entries(shown).forEach(([id, isShown]) => (control(id).hidden = !isShown));
  for (const [need, isMet] of Object.entries({ free: isFree, draws: isFree || isBuilding, seated: seat })) {
    document.querySelectorAll(`[data-${need}]`).forEach((element) => element.toggleAttribute("disabled", !isMet));
  }
  control("confirm").disabled = draft.kind === "pass" || !isComplete();
  control("reproduction").checked = state.reproduction;
  control("kill").checked = state.kill;
  if (!control("speed").matches(":active")) control("speed").value = String(SPEEDS.findIndex((speed) => speed <= state.milliseconds));
}

/** @param {Move} move */
function mark(move) {
  [draft, preview] = [move, []];
  if (isMyTurn() && isComplete()) send({ type: "preview", move });
  if (state) showState(state);
  drawSoon();
}

/** @param {Cell} cell */
function tap(cell) {
  const isHere = (/** @type {Cell} */ other) => String(other) === String(cell);
  const tool = control("tool").value;
  if (state?.size?.some((side, axis) => cell[axis] < 0 || cell[axis] >= side)) return;
  if (!isMyTurn()) return send(tool === "draw" ? { type: "click", cell } : { type: "stamp", cell, shape: tool, turns });
  if (draft.kind !== "pass" && isHere(draft.cell)) return mark({ kind: "pass" });
  if (draft.kind === "birth" && picture.get(cell) === state?.seat) {
    const price = draft.price.some(isHere) ? draft.price.filter((paid) => !isHere(paid)) : [...draft.price, cell].slice(-2);
    return mark({ ...draft, price });
  }
  mark(picture.get(cell) ? { kind: "kill", cell } : { kind: "birth", cell, price: [] });
}

function draw() {
  isDrawingDue = false;
  if (!state) return;
  const { size, seat, duel } = state;
  const board = size ? { x: 0, y: 0, width: size[0], height: size[1] } : picture.view();
  const width = Math.floor(board.width / 2);
  const halves = [{ ...board, width }, { ...board, x: board.width - width, width }];
  const cells = draft.kind === "pass" ? [] : [draft.cell, ...(draft.kind === "birth" ? draft.price : [])];
  /** @type {Mark[]} */
  const marks = cells.flatMap((cell) => [
    { cell, ink: INKS[picture.get(cell) ? 0 : seat ?? 0], shape: "fill" },
    { cell, ink: "ink", shape: "ring" },
  ]);
  picture.draw(board, halves.filter((_, index) => duel?.phase === "building" && seat !== index + 1), [...marks, ...preview]);
}

function drawSoon() {
  if (!isDrawingDue) requestAnimationFrame(draw);
  isDrawingDue = true;
}

function viewChanged() {
  sendSoon({ type: "view", ...picture.view() });
  drawSoon();
}

function fit() {
  const [x, y, width, height] = state?.bounds ?? [20, 20, 60, 60];
  const around = { x: x - 20, y: y - 20, width: width + 40, height: height + 40 };
  picture.fit(state?.size ? { x: 0, y: 0, width: state.size[0], height: state.size[1] } : around);
  viewChanged();
}

/** @param {number} factor */
function zoom(factor) {
  picture.zoom(factor, picture.canvas.clientWidth / 2, picture.canvas.clientHeight / 2);
  viewChanged();
}

/** @param {File} file */
async function openFile(file) {
  const tooLarge = () => showError(`${file.name} is past the limit of 1 MiB for a shared board.`);
  if (file.size > MAX_MESSAGE_BYTES) return tooLarge();
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.slice(0, 2))];
  const request = { type: "open", text: new TextDecoder(encoding).decode(bytes) };
  if (new Blob([JSON.stringify(request)]).size > MAX_MESSAGE_BYTES) return tooLarge();
  send(request);
}

/** @param {string} kind */
const startDuel = (kind) => send({ type: "duel", kind, computer: isAlone() ? control("level").value : null });

/** @type {Record<string, () => void>} */
const clicks = {
  run: () => send({ type: state?.running ? "stop" : "start" }),
  step: () => send({ type: "step" }),
  reset: () => send({ type: "reset" }),
  random: () => send({ type: "random", density: 0.35 }),
  clear: () => send({ type: "clear" }),
  turn: () => (control("turn").textContent = `Turn shape: ${90 * (turns = (turns + 1) % 4)}°`),
  closer: () => zoom(1.5),
  further: () => zoom(1 / 1.5),
  fit,
  turns: () => startDuel("turns"),
  build: () => startDuel("build"),
  confirm: () => send({ type: "move", move: draft }),
  pass: () => send({ type: "move", move: { kind: "pass" } }),
  ready: () => send({ type: "ready" }),
  end: () => send({ type: "end_duel" }),
  open: () => control("file").click(),
  download: () => send({ type: "download" }),
  sit: () => send({ type: "sit", seat: (state?.players.findIndex((player) => !player) ?? 0) + 1 }),
};
/** @type {Record<string, (changed: HTMLInputElement) => void>} */
const changes = {
  tool: ({ value }) => (control("turn").hidden = ["draw", "erase", "pan"].includes(value)),
  speed: ({ value }) => send({ type: "speed", milliseconds: SPEEDS[Number(value)] }),
  reproduction: ({ checked }) => send({ type: "rules", reproduction: checked }),
  kill: ({ checked }) => send({ type: "rules", kill: checked }),
  name: ({ value }) => send({ type: "name", name: remembered("name", value) ?? value }),
  file: (input) => [...(input.files ?? [])].forEach((file) => openFile(file).finally(() => (input.value = ""))),
};
Object.entries(clicks).forEach(([id, act]) => control(id).addEventListener("click", act));
Object.entries(changes).forEach(([id, act]) => control(id).addEventListener("change", () => act(control(id))));

control("name").value = remembered("name") ?? "";
connect();
watchPointers(picture, {
  tool: () => (isMyTurn() && control("tool").value !== "pan" ? "move" : control("tool").value),
  tap,
  stroke: (type, cells) => sendSoon({ type, cells }),
  viewChanged,
});
new ResizeObserver(() => (picture.isFitted ? fit() : viewChanged())).observe(picture.canvas);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawSoon);
