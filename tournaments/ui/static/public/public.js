// What differs from one visitor to the next on a board that is cached for all: their own entry, the name
// they are looking for, and the line that they picked on the chart.
const finder = document.getElementById("finder");
let pickedEntry = null;

const all = (selector) => [...document.querySelectorAll(`#board ${selector}`)];
const plain = (text) => text.normalize("NFKC").replace(/\s+/g, "").toLowerCase();

function markOwn(mine) {
  for (const element of all(`[data-entry="${mine}"]`)) {
    const marked = element.closest("tr") ?? element;
    marked.classList.add("mine");
    marked.setAttribute("aria-current", "true");
  }
}

// In the first table that ranks them.
function showOwnPlace(mine) {
  const notice = document.getElementById("own-place");
  if (!notice) return;
  const [rank] = all(`tr[data-entry="${mine}"] .rank span`);
  notice.hidden = !rank;
  if (!rank) return;
  const table = rank.closest("[data-title]");
  const among = table.querySelectorAll(".rank span").length;
  const words = notice.dataset.wording.replace("{rank}", rank.textContent).replace("{among}", among);
  notice.textContent = [table.dataset.title, words].filter(Boolean).join(" · ");
}

function decorate() {
  const { mine } = document.getElementById("board").dataset;
  const wanted = plain(finder?.value ?? "");
  const matches = (element) => plain(element.textContent).includes(wanted);
  markOwn(mine);
  showOwnPlace(mine);
  const rows = all("[data-findable]");
  for (const row of rows) row.hidden = !matches(row);
  const shapes = all("svg [data-entry]");
  for (const shape of shapes) {
    const followed = shape.matches(".trail") && shape.dataset.entry === (pickedEntry ?? mine);
    const picked = wanted ? matches(shape.querySelector("title")) : followed;
    shape.classList.toggle("picked", picked);
    // SVG paints in document order.
    if (picked && shape.matches(".trail")) shape.parentNode.append(shape);
  }
  if (finder) document.getElementById("nobody-found").hidden = !wanted || [...rows, ...shapes].some(matches);
}

function pick(event) {
  const trail = event.target.closest(".trail");
  if (!trail || (event.type === "keydown" && event.key !== "Enter")) return;
  pickedEntry = trail.dataset.entry;
  finder.value = "";
  decorate();
  trail.focus({ preventScroll: true });
}

// A wide table or drawing stays where it was scrolled to when a result replaces it.
const SCROLLERS = ".scroll, .chips";
const offsets = new Map();

function rememberScroll({ target }) {
  const index = all(SCROLLERS).indexOf(target);
  if (index >= 0) offsets.set(index, target.scrollLeft);
}

function restoreScroll() {
  for (const [index, offset] of offsets) all(SCROLLERS)[index]?.scrollTo(offset, 0);
}

finder?.addEventListener("input", decorate);
document.addEventListener("click", pick);
document.addEventListener("keydown", pick);
document.addEventListener("scroll", rememberScroll, true);
document.addEventListener("live:updated", () => {
  decorate();
  restoreScroll();
});
decorate();
all(".chips [aria-current]")[0]?.scrollIntoView({ block: "nearest", inline: "center" });
