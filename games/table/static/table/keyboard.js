// Playing by keyboard. The menu lists these keys.
import { isHandLive, view } from "./view.js";

const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const MOVES = { enter: "play", p: "pass", h: "hint", escape: "clear", g: "pile", s: "sort", f: "findFlush" };

export function startKeyboard(moves) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !view.you || !isHandLive()) return;
    if (document.querySelector("dialog[open], .menu-open, #overlay iframe") || event.target.matches("input, textarea, select"))
      return;
    const key = event.key.toLowerCase();
    // Enter on an ordinary button presses that button.
    if (key === "enter" && event.target.matches("a, button:not(.held):enabled")) return;
    if (key in ARROWS) moves.holding.moveFocus(...ARROWS[key]);
    else if (key in MOVES && !event.repeat) moves[MOVES[key]]();
    else if (/^[02-9jqka]$/.test(key)) moves.holding.selectRank(key === "0" ? "T" : key.toUpperCase());
    else return;
    event.preventDefault();
  });
}
