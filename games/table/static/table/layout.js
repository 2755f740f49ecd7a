// Fits columns of cards into a box. It tries one to three rows, and splitting tall columns, and keeps
// whichever shows the largest corners.
const GAP = 3;
const ROW_GAP = 8;
const CARD_SHAPE = 1.36;
// The card at the front of a column shows at least this much more than those behind it.
const FRONT_STEPS = 1.6;
// Another row, or a split column, has to be this much more readable to be worth it.
const ROW_COST = 0.82;
const SPLIT_COST = 0.74;

function pieces(list, count) {
  const size = Math.ceil(list.length / count);
  return Array.from({ length: count }, (_, n) => list.slice(n * size, (n + 1) * size)).filter(
    (piece) => piece.length,
  );
}

const depthOf = (row) => Math.max(...row.map((column) => column.length));

function measure(rows, box) {
  const across = Math.max(...rows.map((row) => row.length));
  const covered = rows.reduce((sum, row) => sum + depthOf(row) - 1, 0);
  const tall = box.height - ROW_GAP * (rows.length - 1);
  const widest = Math.min(box.widestCard, (box.width + GAP) / across - GAP);
  const step = Math.min(widest * 0.68, tall / (covered + FRONT_STEPS * rows.length));
  const width = Math.min(widest, step * 2.1);
  const height = Math.min(width * CARD_SHAPE, (tall - covered * step) / rows.length);
  return { rows, step, width, height, index: Math.min(step * 0.8, width * 0.52) };
}

function bestFit(columns, box) {
  let best = null;
  for (const deepest of [Infinity, 7, 6, 5, 4]) {
    const split = columns.flatMap((column) =>
      pieces(column, Math.max(1, Math.ceil(column.length / deepest))),
    );
    for (const count of [1, 2, 3]) {
      const fit = measure(pieces(split, count), box);
      const splitCost =
        split.length > columns.length ? SPLIT_COST * 0.96 ** (split.length - columns.length) : 1;
      const score = fit.index * ROW_COST ** (count - 1) * splitCost;
      if (!best || score > best.score) best = { ...fit, score };
    }
  }
  return best;
}

/** The cards' size, and the place of each: {item, x, y, column, isFront}, in reading order. */
export function layOut(columns, box) {
  const { rows, step, width, height, index } = bestFit(columns, box);
  const rowHeight = (row) => (depthOf(row) - 1) * step + height;
  const places = [];
  let bottom = box.height - rows.reduce((sum, row) => sum + rowHeight(row) + ROW_GAP, 0);
  let column = 0;
  for (const row of rows) {
    bottom += rowHeight(row) + ROW_GAP;
    const left = (box.width - row.length * (width + GAP) + GAP) / 2;
    row.forEach((items, across) => {
      items.forEach((item, down) => {
        const above = items.length - 1 - down;
        places.push({
          item,
          column,
          isFront: !above,
          x: left + across * (width + GAP),
          y: bottom - height - above * step,
        });
      });
      column += 1;
    });
  }
  return { width, height, index, places };
}
