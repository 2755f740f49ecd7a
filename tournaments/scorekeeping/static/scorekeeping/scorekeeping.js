// The taps of a hand stay on this phone until they make a whole finishing order, which is then sent.
import { keep } from "./sending.js";

const SEATS = [0, 1, 2, 3];
const DOUBLE_TAP_MS = 800;
const shownSheet = () => document.getElementById("sheet");

let tapped = [];
let revision = shownSheet()?.dataset.revision;
const refereesWord = () => [...document.querySelectorAll("#sheet > .stop, #sheet > .ruling")].map((notice) => notice.textContent);
let heard = refereesWord();

function wholeOrder(pad) {
  const doubleDown = tapped.length === 2 && tapped[0] % 2 === tapped[1] % 2;
  if (doubleDown && "doubleDownEnds" in pad.dataset) return tapped;
  return tapped.length === 3 ? [...tapped, ...SEATS.filter((seat) => !tapped.includes(seat))] : null;
}

function draw() {
  const pad = document.getElementById("pad");
  if (!pad) return;
  for (const button of pad.querySelectorAll("[data-seat]")) {
    const place = tapped.indexOf(Number(button.dataset.seat)) + 1;
    button.disabled = place > 0;
    button.querySelector("b").textContent = place || "";
  }
  pad.querySelectorAll(".question span").forEach((question, index) => {
    question.hidden = index !== Math.min(tapped.length, 2);
  });
  pad.querySelector("[data-clear]").hidden = !tapped.length;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#pad button");
  if (!button) return;
  const pad = button.form;
  if (wholeOrder(pad)) return;
  if ("clear" in button.dataset) tapped = [];
  else tapped.push(Number(button.dataset.seat));
  draw();
  const order = wholeOrder(pad);
  if (!order) return;
  const names = order.map((seat) => pad.querySelector(`[data-seat="${seat}"] span`).textContent);
  keep(pad, names.join(" › "), { order: order.join("") });
  // With no Wi-Fi no new page comes, so the pad clears itself for the next hand.
  const sent = tapped;
  setTimeout(() => {
    if (tapped === sent) tapped = [];
    draw();
  }, DOUBLE_TAP_MS);
});

document.addEventListener("live:updated", () => {
  const { address, revision: current } = shownSheet().dataset;
  // A table's card was waiting for a match, and now has one.
  if (address && address !== location.pathname) location.replace(address);
  if (current !== revision) tapped = [];
  revision = current;
  draw();
  // Whoever called the referee has scrolled to the foot of the page, and the answer comes at its head.
  if (refereesWord().some((word) => !heard.includes(word))) window.scrollTo(0, 0);
  heard = refereesWord();
});
