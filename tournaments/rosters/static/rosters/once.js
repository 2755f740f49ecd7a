// A form marked data-once ignores a second tap, and one marked data-focus is ready to be typed in.
const PATIENCE_MS = 5000; // After this, the first sending may have been lost.
const sentAt = new WeakMap();

// On the window, so that it runs after a data-confirm question has been answered.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[data-once]")) return;
  if (Date.now() - (sentAt.get(form) ?? 0) < PATIENCE_MS) event.preventDefault();
  else sentAt.set(form, Date.now());
});

document.querySelector("[data-focus] input[type=text]")?.focus();
