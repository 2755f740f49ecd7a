import { startKeypad } from "./keypad.js";
import { showPoints } from "./preview.js";

const form = document.getElementById("result");

form.addEventListener("input", (event) => {
  // A score that was filled in for a played match would count as how a forfeited one stood.
  if (event.target.name === "outcome" && event.target.value) form.elements.score.value = "";
  if (event.target.name !== "reason") showPoints(form);
});
showPoints(form);
startKeypad();
