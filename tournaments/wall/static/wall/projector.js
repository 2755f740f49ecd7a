// Turns the projector's pages. Fresh data replaces the scenes, but neither the place in the cycle nor its timer.
import { pagesOf } from "./paging.js";

const CONTROLS_SHOWN_MS = 4000;
const element = (id) => document.getElementById(id);
const scenes = () => [...element("stage").children];
const ofKind = (kind) => scenes().filter((scene) => scene.dataset.kind === kind);

let scene = scenes()[0];
let place = { index: 0, nth: 0 }; // Among all scenes, and among those of its kind.
let pages = [];
let page = 0;
let isHeld = false;
let turning;
let progress;
let hiding;

function enter(next) {
  scene = next;
  place = { index: scenes().indexOf(scene), nth: ofKind(scene.dataset.kind).indexOf(scene) };
  for (const each of scenes()) each.hidden = each !== scene;
  document.body.dataset.showing = scene.dataset.kind;
  element("scene-title").textContent = scene.dataset.title;
  pages = scene.querySelector("template") ? pagesOf(scene) : [[]];
}

function show(number) {
  page = Math.min(number, pages.length - 1);
  scene.querySelector(".columns")?.replaceChildren(...pages[page]);
  element("page-number").textContent = pages.length > 1 ? `${page + 1} / ${pages.length}` : "";
}

function restartTimer() {
  const duration = element("stage").dataset.seconds * 1000;
  clearTimeout(turning);
  progress?.cancel();
  if (isHeld) return;
  turning = setTimeout(() => step(1), duration);
  // In steps, so that an old laptop does not repaint all day at sixty frames a second.
  progress = element("progress").animate({ transform: ["scaleX(0)", "scaleX(1)"] }, { duration, easing: "steps(20)" });
}

function step(by) {
  if (pages[page + by]) {
    show(page + by);
  } else {
    enter(scenes()[(place.index + by + scenes().length) % scenes().length]);
    show(by > 0 ? 0 : Infinity);
  }
  restartTimer();
}

function redraw() {
  const same = ofKind(scene.dataset.kind)[place.nth];
  enter(same ?? scenes()[place.index] ?? scenes()[0]);
  show(same ? page : 0);
}

const actions = {
  back: () => step(-1),
  forward: () => step(1),
  hold() {
    isHeld = !isHeld;
    element("held").hidden = !isHeld;
    document.querySelector("[data-action=hold]").setAttribute("aria-pressed", isHeld);
    restartTimer();
  },
  fill: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()),
};

// By the key's place, which a Chinese input method does not change. A presenter's clicker sends the page keys.
const KEYS = { ArrowLeft: "back", PageUp: "back", ArrowRight: "forward", PageDown: "forward", Space: "hold", KeyF: "fill" };

function showControls() {
  document.body.classList.add("in-use");
  clearTimeout(hiding);
  hiding = setTimeout(() => document.body.classList.remove("in-use"), CONTROLS_SHOWN_MS);
}

// Granted only on localhost and over HTTPS, and lost whenever the page is hidden.
const keepAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[KEYS[event.code]]();
});
element("controls").addEventListener("click", (event) => {
  actions[event.target.dataset.action]?.();
  event.target.blur(); // Or the space bar would press it again.
});
document.addEventListener("pointermove", showControls);
document.addEventListener("pointerdown", showControls);
document.addEventListener("live:updated", redraw);
window.addEventListener("resize", redraw);

redraw();
restartTimer();
showControls();
keepAwake();
