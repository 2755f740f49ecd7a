// Shows only the settings that matter to the chosen format or way of scoring.
const form = document.querySelector("[data-settings]");

function showWhatMatters() {
  const { format, team_format: teamFormat, basis, is_duplicate: duplicate } = form.elements;
  const chosen = [format?.value, basis?.value, format?.value === "team" && teamFormat.value, duplicate?.checked ? "duplicate" : "ordinary"];
  for (const input of form.querySelectorAll("[data-for]")) {
    const field = input.closest(".field");
    const matters = input.dataset.for.split(" ").some((choice) => chosen.includes(choice));
    // A field with a mistake in it stops the form, so it has to stay in sight.
    field.hidden = !matters && input.validity.valid && !field.classList.contains("invalid");
  }
}

function keepOrderFreeOfRepeats(selects) {
  let before = selects.map((select) => select.value);
  for (const [place, select] of selects.entries()) {
    select.addEventListener("change", () => {
      const other = selects.find((each) => each !== select && each.value && each.value === select.value);
      if (other) other.value = before[place];
      before = selects.map((each) => each.value);
    });
  }
}

form.addEventListener("change", showWhatMatters);
showWhatMatters();
keepOrderFreeOfRepeats([...form.querySelectorAll("[data-order] select")]);
