// A form marked data-slow can take minutes. It shows its status meanwhile, and cannot be sent twice.

/**
 * @param {Element} form
 * @param {boolean} isBusy
 */
function show(form, isBusy) {
  form.querySelector("button")?.toggleAttribute("disabled", isBusy);
  form.querySelector("[role=status]")?.toggleAttribute("hidden", !isBusy);
}

for (const form of document.querySelectorAll("form[data-slow]")) {
  form.addEventListener("submit", () => show(form, true));
  // The back button may bring the page back as it was left.
  window.addEventListener("pageshow", () => show(form, false));
}
