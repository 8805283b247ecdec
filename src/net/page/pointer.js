// Turns the mouse and fingers into taps, strokes, panning and zooming.

/**
 * @typedef {object} PointerHandlers
 * @property {() => string} tool
 * @property {(cell: Cell) => void} tap
 * @property {(type: "draw" | "erase", cells: Cell[]) => void} stroke
 * @property {() => void} viewChanged
 */

/** The cells of a straight line, each touching the next. @type {(from: Cell, to: Cell) => Cell[]} */
function lineOfCells([x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  const along = (/** @type {number} */ distance, /** @type {number} */ step) => Math.round((distance * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [x + along(toX - x, step), y + along(toY - y, step)]);
}

/** @param {BoardPicture} picture @param {PointerHandlers} handlers */
function watchPointers(picture, handlers) {
  const { canvas } = picture;
  /** @type {Map<number, [number, number]>} */
  const down = new Map();
  /** @type {{start: [number, number], cell: Cell, tool: string, isDragging: boolean} | null} */
  let press = null;
  /** @type {(event: MouseEvent) => [number, number]} */
  const place = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    const start = place(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, start);
    const tool = [handlers.tool(), "pan", "erase"][event.button] ?? "pan";
    press = down.size === 1 ? { start, cell: picture.cellAt(...start), tool, isDragging: false } : null;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [down.get(event.pointerId), place(event)];
    if (!before) return;
    down.set(event.pointerId, now);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const spread = (/** @type {number[]} */ [x, y]) => Math.max(Math.hypot(x - other[0], y - other[1]), 1);
      picture.pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
      picture.zoom(spread(now) / spread(before), (now[0] + other[0]) / 2, (now[1] + other[1]) / 2);
      return handlers.viewChanged();
    }
    if (!press) return;
    const cell = picture.cellAt(...now);
    const isFar = Math.hypot(now[0] - press.start[0], now[1] - press.start[1]) > (event.pointerType === "touch" ? 8 : 3);
    press.isDragging ||= isFar && String(cell) !== String(press.cell);
    if (!press.isDragging) return;
    if (press.tool === "draw" || press.tool === "erase") {
      handlers.stroke(press.tool, lineOfCells(press.cell, cell));
      press.cell = cell;
    } else {
      picture.pan(now[0] - before[0], now[1] - before[1]);
      handlers.viewChanged();
    }
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      down.delete(event.pointerId);
      if (press && !press.isDragging && type === "pointerup") {
        if (press.tool === "erase") handlers.stroke("erase", [press.cell]);
        else if (press.tool !== "pan") handlers.tap(press.cell);
      }
      press = null;
    });
  }
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    picture.zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 100, 0.2)), ...place(event));
    handlers.viewChanged();
  }, { passive: false });
}
