// The New Board dialog: size, edges and rule.

import {
  capitalized,
  chosen,
  dialog,
  element,
  enable,
  input,
  onClick,
  openDialog,
  setText,
} from "./dom.js";
import { sendAndWait } from "./server.js";
import { showNewBoard } from "./canvas.js";
import { canPlay, onChange, store } from "./store.js";

const USUAL_SIZE = [60, 60];

function showRule() {
  const text = input("new-rule").value.trim().toLowerCase();
  const known = store.welcome.rules.find(({ rule }) => rule.toLowerCase() === text);
  input("rule-names").value = known?.rule ?? "";
  setText("rule-about", known?.about ?? "B lists the neighbors for a birth, and S for survival.");
}

function showEdges() {
  const hasSize = chosen("edges") !== "unbounded";
  enable("new-width", hasSize);
  enable("new-height", hasSize);
}

function pickRule() {
  const { value } = input("rule-names");
  if (value) {
    input("new-rule").value = value;
    showRule();
  } else {
    input("new-rule").select();
  }
}

function open() {
  const { size, edges, rule } = store.state;
  const [width, height] = size ?? USUAL_SIZE;
  input("new-width").value = String(width);
  input("new-height").value = String(height);
  input("new-rule").value = rule;
  for (const button of element("edges").querySelectorAll("input")) {
    if (button.value === edges) button.checked = true;
  }

  const options = store.welcome.rules.map((known) => new Option(known.name, known.rule));
  element("rule-names").replaceChildren(...options, new Option("Another rule", ""));
  setText("new-board-error", "");
  showRule();
  showEdges();
  openDialog("new-board-dialog");
}

/** @param {SubmitEvent} event */
async function create(event) {
  event.preventDefault();
  const edges = chosen("edges");
  /** @type {[number, number]} */
  const size = [input("new-width").valueAsNumber, input("new-height").valueAsNumber];
  const error = await sendAndWait({
    type: "new_board",
    edges,
    size: edges === "unbounded" ? null : size,
    rule: input("new-rule").value.trim(),
  });

  if (error) {
    setText("new-board-error", capitalized(error));
  } else {
    dialog("new-board-dialog").close();
    showNewBoard();
  }
}

export function setUpNewBoard() {
  onClick("new-board", open);
  element("edges").addEventListener("change", showEdges);
  element("rule-names").addEventListener("change", pickRule);
  element("new-rule").addEventListener("input", showRule);
  element("new-board-form").addEventListener("submit", create);
  element("new-board-form").addEventListener("input", () => setText("new-board-error", ""));
  onChange(() => enable("new-board", canPlay()));
}
