// Shows the points for places only with that method, and gives a newly chosen method its usual companions.

/** @param {string} name */
const field = (name) => /** @type {HTMLSelectElement} */ (document.getElementById(`id_${name}`));

function showPoints() {
  const group = field("points").parentElement;
  if (group) group.hidden = field("by").value !== "place_points";
}

field("by").addEventListener("change", () => {
  field("then").value = field("by").value === "match_points" ? "level_difference" : "best_place";
  field("too_few").value = field("by").value === "places" ? "after" : "count";
  showPoints();
});
showPoints();
