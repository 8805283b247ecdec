// The dialog that both players see while one waits for the other to accept a duel.

import { dialog, onClick, openDialog, setText, show } from "./dom.js";
import { HOW_TO_WIN } from "./duel.js";
import { perform } from "./server.js";
import { DUEL_NAMES, canPlay, nameOf, onChange, otherSeat, store } from "./store.js";

function render() {
  const { challenge, seat } = store.state;
  if (!challenge || !seat || !canPlay()) {
    dialog("challenge").close();
    return;
  }

  const isOwn = challenge.by === seat;
  const opponent = nameOf(otherSeat(seat));
  const duel = challenge.rematch ? "a rematch" : `a ${DUEL_NAMES[challenge.kind]} duel`;
  const waiting = `Waiting for ${opponent} to accept ${duel}…`;
  setText("challenge-title", isOwn ? waiting : `${opponent} challenges you to ${duel}`);
  setText("challenge-terms", HOW_TO_WIN[challenge.kind]);
  setText("decline", isOwn ? "Withdraw" : "Decline");
  show("accept", !isOwn);
  openDialog("challenge");
}

export function setUpChallenges() {
  onClick("accept", () => perform({ type: "accept" }));
  onClick("decline", () => perform({ type: "decline" }));
  dialog("challenge").addEventListener("cancel", (event) => {
    event.preventDefault();
    perform({ type: "decline" });
  });
  onChange(render);
}
