// The referee's panel on a player's screen, which is filled from the socket and so follows the match.
import "./call.js";

/** @typedef {{call: string, stops: string, notices: string}} Panel As `panels.SeatPanels` gives it. */

const NO_PANEL = { call: "", stops: "", notices: "" };
let shown = NO_PANEL;

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(`#referee-call ${selector}`));

/** @param {Panel | null} panel */
export function showPanel(panel) {
  const { call, stops, notices } = panel ?? NO_PANEL;
  if (notices !== shown.notices) {
    // Rendered by a template on the server, which has escaped what people wrote.
    part("#referee-notices").innerHTML = notices;
    htmx.process(part("#referee-notices"));
  }
  if (call !== shown.call) {
    part("details").hidden = !call;
    part("form").setAttribute("hx-post", call);
    htmx.process(part("form"));
    part("#referee-error").textContent = "";
  }
  if (stops !== shown.stops) {
    part("label").hidden = !stops;
    part("label input").toggleAttribute("disabled", !stops);
    part("label span").textContent = stops;
  }
  shown = { call, stops, notices };
}

document.addEventListener("referee:called", () => {
  /** @type {HTMLFormElement} */ (part("form")).reset();
  part("details").removeAttribute("open");
});
