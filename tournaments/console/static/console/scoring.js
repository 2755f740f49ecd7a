// The Scoring page shows only the fields that matter to what has been chosen.
const form = /** @type {HTMLFormElement} */ (document.querySelector("[data-settings]"));

/**
 * A field with a mistake in it stops the form, so it has to stay in sight.
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {boolean} matters
 */
function show(input, matters) {
  const field = /** @type {HTMLElement} */ (input.closest(".field"));
  field.hidden = !matters && input.validity.valid && !field.classList.contains("invalid");
}

function showWhatMatters() {
  const chosen = new FormData(form);
  for (const input of form.querySelectorAll("input")) {
    const [other, ...choices] = input.dataset.when?.split(" ") ?? [];
    if (other) show(input, choices.includes(String(chosen.get(other))));
  }
}

/**
 * Keeps an order of tie-breaks free of repeats, with one empty place after the last.
 * @param {HTMLElement} order Its `data-order` lists the tie-breaks that nothing can follow.
 */
function keepInOrder(order) {
  const selects = [...order.querySelectorAll("select")];
  const final = order.dataset.order?.split(" ") ?? [];
  /** @type {string[]} */
  let before = [];
  const settle = () => {
    before = selects.map((select) => select.value);
    const last = before.map(Boolean).lastIndexOf(true);
    selects.forEach((select, place) => show(select, place <= last + 1));
  };
  selects.forEach((select, place) =>
    select.addEventListener("change", () => {
      const twin = selects.find((each) => each !== select && each.value && each.value === select.value);
      const previous = selects[place - 1];
      if (final.includes(select.value) && before[place]) {
        // Nothing can follow it, so the order ends here.
        for (const later of selects.slice(place + 1)) later.value = "";
      }
      if (twin?.value) {
        twin.value = before[place] ?? "";
      } else if (select.value && previous && final.includes(previous.value)) {
        // It goes in before the lot, or in its place.
        [previous.value, select.value] = [select.value, final.includes(select.value) ? "" : previous.value];
      }
      settle();
    }),
  );
  settle();
}

/** @param {Element} field */
function unfold(field) {
  field.closest("details")?.setAttribute("open", "");
}

form.addEventListener("change", showWhatMatters);
form.addEventListener("invalid", (event) => unfold(/** @type {Element} */ (event.target)), true);
form.querySelectorAll(".field.invalid").forEach(unfold);
for (const order of form.querySelectorAll("[data-order]")) keepInOrder(/** @type {HTMLElement} */ (order));
showWhatMatters();
