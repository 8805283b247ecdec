// The cells that the server has sent, and their picture. The server joins the page's scripts into one.

/** @typedef {[number, number]} Cell */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */
/** @typedef {{cell: Cell, ink: string, shape: "fill" | "dot" | "ring"}} Mark */

const TILE = 48;
const MAX_VIEW = 2048;

class BoardPicture {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** @type {Map<string, {x: number, y: number, states: Uint8Array}>} */
    this.tiles = new Map();
    /** The cell at the canvas's top-left corner, and CSS pixels to a cell. */
    this.left = 0;
    this.top = 0;
    this.scale = 8;
    this.isFitted = true;
  }

  /** Takes in a binary message. @param {ArrayBuffer} buffer */
  update(buffer) {
    const data = new DataView(buffer);
    for (let at = 0; at < data.byteLength; ) {
      const [x, y] = [data.getInt32(at, true), data.getInt32(at + 4, true)];
      const states = new Uint8Array(TILE * TILE);
      let isEmpty = true;
      at += 8;
      for (let row = 0; row < TILE; row++) {
        const groups = data.getUint8(at++);
        for (let group = 0; group < TILE / 8; group++) {
          if (!((groups >> group) & 1)) continue;
          const [alive, second] = [data.getUint8(at++), data.getUint8(at++)];
          for (let bit = 0; bit < 8; bit++) {
            states[row * TILE + group * 8 + bit] = ((alive >> bit) & 1) + ((second >> bit) & 1);
          }
          isEmpty = false;
        }
      }
      if (isEmpty) this.tiles.delete(`${x},${y}`);
      else this.tiles.set(`${x},${y}`, { x, y, states });
    }
  }

  /** 0 for a dead cell, and else its strain. @param {Cell} cell @returns {number} */
  get([x, y]) {
    const tile = this.tiles.get(`${Math.floor(x / TILE)},${Math.floor(y / TILE)}`);
    return tile ? tile.states[(y - tile.y * TILE) * TILE + x - tile.x * TILE] : 0;
  }

  /** @param {number} x @param {number} y @returns {Cell} */
  cellAt(x, y) {
    return [Math.floor(this.left + x / this.scale), Math.floor(this.top + y / this.scale)];
  }

  /** @returns {Area} */
  view() {
    const side = (/** @type {number} */ pixels) => Math.min(Math.ceil(pixels / this.scale) + 1, MAX_VIEW);
    const [x, y] = this.cellAt(0, 0);
    return { x, y, width: side(this.canvas.clientWidth), height: side(this.canvas.clientHeight) };
  }

  /** @param {number} scale */
  setScale(scale) {
    const least = Math.max(this.canvas.clientWidth, this.canvas.clientHeight, 1) / (MAX_VIEW - 1);
    this.scale = Math.min(Math.max(scale, least), 80);
  }

  /** @param {Area} area */
  fit(area) {
    const { clientWidth, clientHeight } = this.canvas;
    const pixels = Math.min((clientWidth - 8) / area.width, (clientHeight - 8) / area.height) * devicePixelRatio;
    this.setScale((pixels >= 3 ? Math.floor(pixels) : pixels) / devicePixelRatio);
    this.left = area.x + (area.width - clientWidth / this.scale) / 2;
    this.top = area.y + (area.height - clientHeight / this.scale) / 2;
    this.isFitted = true;
  }

  /** Zooms about a pixel. @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x, y) {
    this.pan(-x, -y);
    this.setScale(this.scale * factor);
    this.pan(x, y);
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    this.left -= x / this.scale;
    this.top -= y / this.scale;
    this.isFitted = false;
  }

  /** @param {Area} board @param {Area[]} hidden @param {Mark[]} marks */
  draw(board, hidden, marks) {
    const { canvas } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const style = getComputedStyle(canvas);
    const pixels = this.scale * devicePixelRatio;
    const gap = this.scale >= 6 ? 1 : 0;
    const use = (/** @type {string} */ ink) => (context.fillStyle = context.strokeStyle = style.getPropertyValue(`--${ink}`));
    /** @type {(area: Area, inset?: number) => [number, number, number, number]} */
    const box = ({ x, y, width, height }, inset = 0) => {
      const [left, right] = [x + inset, x + width - inset].map((edge) => Math.round((edge - this.left) * pixels));
      const [top, bottom] = [y + inset, y + height - inset].map((edge) => Math.round((edge - this.top) * pixels));
      return [left, top, Math.max(right - left - gap, 1), Math.max(bottom - top - gap, 1)];
    };
    const one = (/** @type {Cell} */ [x, y]) => ({ x, y, width: 1, height: 1 });

    use("outside");
    context.fillRect(0, 0, canvas.width, canvas.height);
    use("ground");
    context.fillRect(...box(board));
    if (gap) {
      const [view, [left, top, width, height]] = [this.view(), box(board)];
      use("line");
      for (let x = Math.max(view.x, board.x + 1); x < Math.min(view.x + view.width, board.x + board.width); x++) {
        context.fillRect(box(one([x, 0]))[0] - 1, top, 1, height);
      }
      for (let y = Math.max(view.y, board.y + 1); y < Math.min(view.y + view.height, board.y + board.height); y++) {
        context.fillRect(left, box(one([0, y]))[1] - 1, width, 1);
      }
    }
    ["first", "second"].forEach((ink, index) => {
      use(ink);
      for (const { x, y, states } of this.tiles.values()) {
        for (let at = states.indexOf(index + 1); at >= 0; at = states.indexOf(index + 1, at + 1)) {
          context.fillRect(...box(one([x * TILE + (at % TILE), y * TILE + Math.floor(at / TILE)])));
        }
      }
    });
    use("outside");
    context.globalAlpha = 0.7;
    hidden.forEach((area) => context.fillRect(...box(area)));
    context.globalAlpha = 1;
    context.lineWidth = 2 * devicePixelRatio;
    for (const { cell, ink, shape } of marks) {
      use(ink);
      if (shape === "ring") context.strokeRect(...box(one(cell), 0.05));
      else context.fillRect(...box(one(cell), shape === "dot" ? 1 / 3 : 0));
    }
  }
}
