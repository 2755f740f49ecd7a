// The grid of slips. Each row saves by itself, and nothing ever replaces a row that is being typed in.
import { startKeypad } from "./keypad.js";
import { isBlank, parse, showPoints, typedIn } from "./preview.js";

const grid = document.getElementById("slips");
const tableNumber = document.getElementById("table-number");
const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
// Slips from a pile come in any order, so whoever picked a table by number will want to again.
let pickedByNumber = false;

const rows = () => [...grid.querySelectorAll("form")];
const scoreBoxes = () => [...grid.querySelectorAll("[name=score]")];

function moveOn(row) {
  const later = rows().slice(rows().indexOf(row) + 1);
  const next = later.find((each) => each.elements.score && isBlank(each));
  (next && !pickedByNumber ? next.elements.score : tableNumber).focus();
}

function listUnsaved() {
  const tables = [...grid.querySelectorAll(".invalid")].map((row) => row.dataset.table);
  const notice = document.getElementById("unsaved");
  notice.textContent = interpolate(gettext("Not saved: table %s"), [tables.join(", ")]);
  notice.hidden = !tables.length;
}

function setBusy(row, isBusy) {
  row.ariaBusy = isBusy ? "true" : null;
  row.elements.score.readOnly = isBusy;
}

async function save(row) {
  setBusy(row, true);
  try {
    const headers = { "X-CSRFToken": token };
    const response = await fetch(row.action, { method: "POST", body: typedIn(row), headers, redirect: "error" });
    if (!response.ok) throw new Error(response.statusText);
    const fresh = parse(await response.text());
    const hadFocus = row.contains(document.activeElement);
    row.replaceWith(fresh);
    if (hadFocus) (fresh.elements.score ?? tableNumber).focus();
  } catch {
    setBusy(row, false);
    row.classList.add("invalid");
    row.querySelector("output").textContent = gettext(
      "Not saved. Check the connection and that you are signed in, then press Enter again.",
    );
  }
  listUnsaved();
}

function submit(row) {
  if (row.ariaBusy) return;
  if (isBlank(row)) return moveOn(row);
  const tie = row.querySelector(".tie:not([hidden]) select");
  if (tie && !tie.value) return tie.focus();
  // Without waiting for the answer, or a quick typist's next slip would land in this row.
  moveOn(row);
  save(row);
}

function onKey(event) {
  // While an input method is composing, Enter and the arrows belong to it.
  if (event.isComposing || event.keyCode === 229) return;
  const { target, key } = event;
  if (key === "Enter" && target.matches("select")) {
    event.preventDefault();
    submit(target.form);
  } else if (target.name === "score" && (key === "ArrowDown" || key === "ArrowUp")) {
    event.preventDefault();
    pickedByNumber = false;
    scoreBoxes()[scoreBoxes().indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
  }
}

function onInput({ target: { form, name } }) {
  // Until the new score proves to be a tie as well, Enter must not stop to ask about one.
  if (name === "score") form.querySelector(".tie")?.setAttribute("hidden", "");
  form.classList.remove("invalid");
  listUnsaved();
  showPoints(form);
}

function goToTable(event) {
  event.preventDefault();
  const number = Number(tableNumber.value.normalize("NFKC"));
  const row = number ? grid.querySelector(`[data-table="${number}"]`) : null;
  tableNumber.select();
  if (!row) return;
  row.scrollIntoView({ block: "center" });
  if (!row.elements.score) return;
  pickedByNumber = true;
  tableNumber.value = "";
  row.elements.score.focus();
}

// A row that is being typed in keeps its boxes, and shows beside them what has come in meanwhile.
function showNews(row, fresh) {
  const claim = row.querySelector(".claim");
  if (!claim || claim.dataset.state === fresh.dataset.state) return;
  claim.dataset.state = fresh.dataset.state;
  const saved = fresh.querySelector(".score")?.textContent;
  if (saved) claim.textContent = interpolate(gettext("Already saved: %s"), [saved]);
  else claim.replaceChildren(...(fresh.querySelector(".claim")?.cloneNode(true).childNodes ?? []));
  if (!row.classList.contains("invalid")) showPoints(row);
}

function takeReportedRows() {
  const reported = document.getElementById("reported-rows");
  if (reported.dataset.round !== (grid?.dataset.round ?? "")) {
    // Another round has started, or the first.
    if (!grid || rows().every(isBlank)) location.reload();
    return;
  }
  for (const fresh of reported.content.querySelectorAll("form")) {
    const row = document.getElementById(fresh.id);
    const isOlder = Number(fresh.dataset.version) < Number(row.dataset.version);
    if (isOlder || fresh.dataset.state === row.dataset.state) continue;
    if (isBlank(row) && !row.contains(document.activeElement)) row.replaceWith(fresh.cloneNode(true));
    else showNews(row, fresh);
  }
}

document.addEventListener("live:updated", takeReportedRows);
document.getElementById("go-to-table")?.addEventListener("submit", goToTable);
if (grid) {
  grid.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target);
  });
  grid.addEventListener("keydown", onKey);
  grid.addEventListener("input", onInput);
  grid.addEventListener("pointerdown", () => (pickedByNumber = false));
  grid.addEventListener("focusout", () => setTimeout(takeReportedRows));
  window.addEventListener("beforeunload", (event) => rows().every(isBlank) || event.preventDefault());
  startKeypad();
  scoreBoxes()[0]?.focus();
}
