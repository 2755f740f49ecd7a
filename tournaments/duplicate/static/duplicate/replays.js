// Two tables' replays of one board, opened where their play parts. Each has its own controls too.
import { isMove } from "../replay/hand.js";
import { Player } from "../replay/player.js";
import { captionText } from "../replay/wording.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "trick-back", ArrowDown: "trick-forward", Home: "start", End: "end" };

const moves = document.querySelectorAll(".both .moves span");
const halves = [...document.querySelectorAll("[data-replay]")].map((root, half) => ({
  player: new Player(root, (step, view) => (moves[half].textContent = captionText(step, view))),
  parting: Number(root.dataset.start),
}));

/** Pauses, disconnects and moves taken back are passed over, or the two tables would fall out of step. */
function nextMove({ steps, index }, direction) {
  let next = index + direction;
  while (steps[next] && (!isMove(steps[next]) || steps[next].taken_back)) next += direction;
  return next;
}

function moveBoth(where) {
  for (const { player, parting } of halves) {
    if (where === "parting") player.goTo(parting);
    else if (where === "back" || where === "forward") player.goTo(nextMove(player, where === "back" ? -1 : 1));
    else player.go(where);
  }
}

for (const button of document.querySelectorAll("[data-both]")) button.addEventListener("click", () => moveBoth(button.dataset.both));
for (const choice of document.querySelectorAll("select[form=tables]")) choice.addEventListener("change", () => choice.form.submit());

document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.target.closest("input, select") || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  moveBoth(KEYS[event.key]);
});

moveBoth("parting");
