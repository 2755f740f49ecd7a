// Shows only the settings that matter to the chosen format.
const form = document.querySelector("[data-settings]");

function showWhatMatters() {
  const { format, team_format: teamFormat, is_duplicate: duplicate } = form.elements;
  const chosen = [format?.value, format?.value === "team" && teamFormat.value, duplicate?.checked ? "duplicate" : "ordinary"];
  for (const input of form.querySelectorAll("[data-for]")) {
    const field = input.closest(".field");
    const matters = input.dataset.for.split(" ").some((choice) => chosen.includes(choice));
    // A field with a mistake in it stops the form, so it has to stay in sight.
    field.hidden = !matters && input.validity.valid && !field.classList.contains("invalid");
  }
}

form.addEventListener("change", showWhatMatters);
showWhatMatters();
