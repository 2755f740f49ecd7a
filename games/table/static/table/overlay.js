// A link marked data-over opens in a frame over the table, whose socket stays open. WeChat has no tabs.
import { byId, setText } from "./dom.js";

const CHECK_MS = 1500;
const PATIENCE_MS = 15000;

/** @type {HTMLIFrameElement | null} */
let frame = null;
let askedAt = 0;
let historyLength = 0;
let call = "";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (byId(id));

/** @param {{src: string, title: string}} page */
function newFrame({ src, title }) {
  askedAt = Date.now();
  return Object.assign(document.createElement("iframe"), { src, title, onload: showWaiting });
}

// A page that could not be fetched leaves no document on Chrome, and a blank one on Safari.
const hasArrived = () => (frame?.contentDocument?.URL ?? "about:blank") !== "about:blank";

function showWaiting() {
  part("overlay-waiting").hidden = hasArrived();
}

/** A frame has no button to reload it. */
function retryIfLost() {
  if (!frame) return;
  showWaiting();
  if (hasArrived() || (frame.contentDocument && Date.now() - askedAt < PATIENCE_MS)) return;
  frame.replaceWith((frame = newFrame(frame)));
}

/** @param {HTMLIFrameElement | null} next */
function setFrame(next) {
  frame?.remove();
  frame = next;
  call = "";
  if (frame) part("overlay").append(frame);
  part("overlay").hidden = !frame;
  part("overlay-waiting").hidden = true;
  part("table").inert = !!frame;
  drawOverlayBar("");
}

/** @param {HTMLAnchorElement} link */
function open(link) {
  setFrame(newFrame({ src: link.href, title: link.textContent ?? "" }));
  // An entry of its own, so that the Back button closes it and does not leave the table.
  history.pushState({ isOverlay: true }, "");
  historyLength = history.length;
  part("overlay-close").focus();
}

function close() {
  if (!frame) return;
  setFrame(null);
  // After links were followed in the frame, the entry before this one is not the table's.
  if (history.length === historyLength) history.back();
}

export function closeOverlayUnlessTyping() {
  const focused = frame?.contentDocument?.activeElement;
  if (!focused?.matches("textarea, input[type=text]")) close();
}

/**
 * Shows the words in the bar until the overlay is closed.
 * @param {string} words
 */
export function callThroughOverlay(words) {
  call = frame ? words : "";
}

/** @param {string} wanted Why the table needs its player now, if it does. */
export function drawOverlayBar(wanted) {
  setText(part("overlay-call"), wanted || call);
  part("overlay").classList.toggle("calling", !!(wanted || call));
}

/**
 * Whether this page is in the overlay of one that already does its job. It must then not take the seat.
 * @param {{key?: string, socket?: string}} own The data of its #table.
 */
export function yieldsToOuterPage(own) {
  const outer = window.frameElement?.ownerDocument.getElementById("table")?.dataset;
  if (!outer || !(own.socket ? outer.socket : own.key === outer.key)) return false;
  window.parent.document.getElementById("overlay-close")?.click();
  return true;
}

export function startOverlay() {
  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[data-over]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    part("menu-close").click();
    open(link);
  });
  part("overlay-close").addEventListener("click", close);
  window.addEventListener("popstate", () => setFrame(null));
  setInterval(retryIfLost, CHECK_MS);
}
