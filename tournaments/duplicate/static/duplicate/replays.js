// Two tables' replays of one board, opened where their play parts. Each has its own controls too.
import { Player } from "../replay/player.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "trick-back", ArrowDown: "trick-forward", Home: "start", End: "end" };

const halves = [...document.querySelectorAll("[data-replay]")].map((root) => ({
  player: new Player(root, () => {}),
  parting: Number(root.dataset.start),
}));

function moveBoth(where) {
  for (const { player, parting } of halves) {
    if (where === "parting") player.goTo(parting);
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
