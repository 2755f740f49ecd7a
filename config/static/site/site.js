import { startCountdowns } from "./countdown.js";
import { followLiveRegions } from "./live.js";

const PATIENCE_MS = 5000; // After this, a form's first sending may have been lost.
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// A form marked data-once ignores a second tap. On the window, so that it runs after any question.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[data-once]")) return;
  if (Date.now() - (sentAt.get(form) ?? 0) < PATIENCE_MS) event.preventDefault();
  else sentAt.set(form, Date.now());
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

document.querySelector("[data-focus] input[type=text]")?.focus();
startCountdowns();
followLiveRegions();
