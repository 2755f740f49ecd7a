// Cuts a long table into pages of columns that fit the screen, by measuring its rows.
import { sortByName } from "./name-order.js";

// Type sizes, in hundredths of the screen's height. A list that needs several pages gets the last.
const READABLE_SIZES = [7, 6, 5, 4.4, 3.8];
const WIDEST_NAME_EMS = 12;
const SHRINK = 0.85;
const TOO_MANY_FOR_ONE_PAGE = 80;

function tableOf(source, rows) {
  const table = source.cloneNode(false);
  table.append(source.tHead.cloneNode(true));
  table.createTBody().append(...rows);
  return table;
}

function cut(heights, room) {
  const columns = [];
  let used = Infinity;
  heights.forEach((height, index) => {
    if (used + height > room) {
      columns.push([]);
      used = 0;
    }
    columns[columns.length - 1].push(index);
    used += height;
  });
  return columns;
}

// About how wide a cell's first line is, in ems: a Chinese character is one, and a Latin letter about half.
function emsOf(cell) {
  const characters = [...(cell.firstChild?.textContent ?? "")];
  return characters.reduce((ems, character) => ems + (character > "\u2e7f" ? 1 : 0.55), 0);
}

// Makes room for most names at full size, and has the few long ones set smaller. Gives a table's least width.
function fitNames(holder, source) {
  const setting = (name) => parseFloat(getComputedStyle(holder).getPropertyValue(name));
  if (!setting("--name-ems")) return undefined;
  const cells = [...source.querySelectorAll("td.name")];
  const widths = cells.map(emsOf).sort((a, b) => a - b);
  const usual = Math.min(Math.max(setting("--name-ems"), widths[Math.floor(widths.length * 0.7)]), WIDEST_NAME_EMS);
  for (const cell of cells) cell.classList.toggle("long", emsOf(cell) > 1.4 * usual);
  return setting("--other-ems") + usual * source.querySelectorAll("th.name").length;
}

function measure({ holder, source, rows, leastEms }, size) {
  holder.style.fontSize = `calc(${size} * var(--unit))`;
  const ems = holder.clientWidth / parseFloat(getComputedStyle(holder).fontSize);
  const across = Math.floor(ems / (leastEms ?? ems));
  holder.style.setProperty("--across", Math.max(1, across));
  const table = tableOf(source, rows);
  holder.replaceChildren(table);
  const room = holder.clientHeight - table.tHead.getBoundingClientRect().height - 2;
  const heights = rows.map((row) => row.getBoundingClientRect().height);
  return { across, heights, room, columns: cut(heights, room), isTooTall: Math.max(...heights) > room };
}

function chooseLayout(list) {
  let layout;
  for (const size of READABLE_SIZES.slice(list.rows.length > TOO_MANY_FOR_ONE_PAGE ? -1 : 0)) {
    layout = measure(list, size);
    if (layout.columns.length <= layout.across && !layout.isTooTall) return layout;
  }
  // A very long announcement is better small than cut off.
  for (let size = Math.min(...READABLE_SIZES) * SHRINK; layout.isTooTall && size > 1; size *= SHRINK) {
    layout = measure(list, size);
  }
  return layout;
}

// The same rows in as many columns as the screen has, of about equal length.
function evenedOut({ across, columns, heights, room }) {
  const total = heights.reduce((sum, height) => sum + height);
  for (let height = total / across + 1; height < room; height += 4) {
    const even = cut(heights, height);
    if (even.length <= across) return even;
  }
  return columns;
}

// A list of pages, each a list of tables. The scene must be showing, or nothing has a size.
export function pagesOf(scene) {
  const source = document.importNode(scene.querySelector("template").content.firstElementChild, true);
  if ("byName" in source.dataset) sortByName(source);
  const rows = [...source.tBodies[0].rows];
  const holder = scene.querySelector(".columns");
  const layout = chooseLayout({ holder, source, rows, leastEms: fitNames(holder, source) });
  const columns = layout.columns.length <= layout.across ? evenedOut(layout) : layout.columns;
  const tables = columns.map((column) => tableOf(source, column.map((index) => rows[index])));
  const across = Math.max(1, layout.across);
  return Array.from({ length: Math.ceil(tables.length / across) }, (_, n) => tables.slice(n * across, (n + 1) * across));
}
