// Keeps the hands on the keyboard: a board's value moves on to the next board, and Enter to the next table.
const grid = document.querySelector("#board-rows");
const WHOLE_VALUE = /^([-+−]?[123]|0)$/;

const boxesOf = (row) => [...(row?.querySelectorAll("[data-board]") ?? [])];

function enter(box) {
  box?.focus();
  box?.select();
}

function enterNextRow(after) {
  const rows = [...grid.querySelectorAll("form")];
  const waiting = [...rows.slice(rows.indexOf(after) + 1), ...rows].find(
    (row) => row !== after && boxesOf(row).some((box) => !box.value),
  );
  enter(boxesOf(waiting)[0]);
}

if (grid) {
  grid.addEventListener("input", ({ target, isComposing }) => {
    if (isComposing || !target.matches("[data-board]") || !WHOLE_VALUE.test(target.value.normalize("NFKC"))) return;
    const boxes = boxesOf(target.form);
    enter(boxes[boxes.indexOf(target) + 1] ?? target.form.elements.reason ?? target);
  });

  grid.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches("[data-board]")) return;
    const boxes = boxesOf(target.form);
    const step = { ArrowLeft: -1, ArrowRight: 1, Backspace: target.value ? 0 : -1 }[key];
    if (!step) return;
    event.preventDefault();
    enter(boxes[boxes.indexOf(target) + step]);
  });

  // Without waiting for the answer: a row that is refused turns red, and keeps what was typed.
  grid.addEventListener("submit", ({ target }) => enterNextRow(target));

  grid.addEventListener("htmx:load", ({ target }) => {
    if (document.activeElement === document.body) enter(target.querySelector("[aria-invalid]") ?? boxesOf(target)[0]);
  });

  document.querySelector("#find-table")?.addEventListener("submit", (event) => {
    event.preventDefault();
    const row = grid.querySelector(`[data-table="${Number(event.target.elements.table.value.normalize("NFKC"))}"]`);
    row?.scrollIntoView({ block: "center" });
    (boxesOf(row)[0] ?? row?.querySelector("button"))?.focus();
    event.target.reset();
  });

  enter(boxesOf(grid.querySelector("[name=reason]")?.form)[0] ?? grid.querySelector("[data-board]"));
}
