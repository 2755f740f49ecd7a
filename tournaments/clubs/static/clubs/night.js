// The page of a club night: finding a member, counting who has come, and pairing by taps.

export {};

const form = /** @type {HTMLFormElement} */ (document.getElementById("night"));

/** @param {string} selector */
const inputs = (selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(selector))];

const ticks = inputs(".ticks [name=came]");
const numbers = inputs(".by-hand input");
const usuallyShown = new Set(ticks.filter((tick) => !tick.parentElement?.hidden));
const [finder] = inputs("#find");

function show() {
  for (const tick of ticks) tick.parentElement?.classList.toggle("ticked", tick.checked);
  for (const box of numbers) box.parentElement?.classList.toggle("ticked", box.value !== "");
  const typed = inputs("[name=newcomer]").filter((box) => box.value.trim());
  const count = document.getElementById("count");
  if (count) count.textContent = String(ticks.filter((tick) => tick.checked).length + typed.length);
}

/** Only hides and shows, so that no tick is lost. The server reads the pinyin. */
async function find() {
  const search = finder.value.trim();
  /** @type {Set<string> | null} */
  let found = null;
  if (search) {
    const reply = await fetch(`?q=${encodeURIComponent(search)}`);
    found = new Set((await reply.json()).found.map(String));
    if (search !== finder.value.trim()) return;
  }
  for (const tick of ticks) {
    const isShown = found ? found.has(tick.value) : tick.checked || usuallyShown.has(tick);
    tick.parentElement?.toggleAttribute("hidden", !isShown);
  }
  document.getElementById("nobody")?.toggleAttribute("hidden", found?.size !== 0);
}

function offerAnotherRow() {
  const last = form.querySelector(".newcomer:last-child");
  if (!last?.querySelector("input")?.value) return;
  const row = /** @type {Element} */ (last.cloneNode(true));
  for (const box of row.querySelectorAll("input")) box.value = "";
  last.after(row);
}

/** The lowest number that still has room. */
function nextNumber() {
  let number = 1;
  while (numbers.filter((box) => Number(box.value) === number).length >= Number(form.dataset.size)) number += 1;
  return String(number);
}

form.addEventListener("input", (event) => {
  if (event.target === finder) find();
  offerAnotherRow();
  show();
});

form.addEventListener("change", (event) => {
  if (finder?.value && ticks.some((tick) => tick === event.target)) {
    finder.value = "";
    finder.focus();
    find();
  }
});

document.getElementById("as-last-time")?.addEventListener("click", () => {
  for (const tick of inputs("[data-came-last-time]")) tick.checked = true;
  find();
  show();
});

// Enter in a box would press the first button, before everybody is ticked.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});

for (const box of numbers) {
  box.nextElementSibling?.addEventListener("click", () => {
    box.value = box.value ? "" : nextNumber();
    show();
  });
}

show();
