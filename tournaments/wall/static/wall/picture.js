// Draws the standings on a canvas, in the browser's own fonts, and shows them as an ordinary picture.
const FONTS = getComputedStyle(document.body).fontFamily;
const COLOURS = { green: "#14503c", pale: "#eef5f1", gold: "#fbeec8", ink: "#1c2622", muted: "#56635d" };
const STYLES = {
  title: { size: 46, weight: 700, colour: "#fff" },
  subtitle: { size: 24, colour: "#e3f1ea" },
  caption: { size: 34, weight: 700, colour: COLOURS.green },
  heading: { size: 20, colour: COLOURS.muted },
  key: { size: 30, weight: 700, colour: COLOURS.green },
  name: { size: 28, weight: 600, colour: COLOURS.ink },
  figure: { size: 26, colour: COLOURS.ink },
  text: { size: 22, colour: COLOURS.muted },
};
const WIDTHS = { key: 88, figure: 100, name: 330, text: 170 };
const MARGIN = 28;
const PADDING = 8;
const LINE = 1.3;
// The largest canvas that an iPhone will make.
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const isNumber = (kind) => kind === "key" || kind === "figure";
const fontOf = (style) => `${style.weight ?? 400} ${style.size}px ${FONTS}`;
const heightOf = (lines) => sum(lines.map((line) => line.style.size * LINE));

// Breaks between words where it can, and inside one that is too long for a line.
function wrap(text, style, width) {
  pen.font = fontOf(style);
  const fits = (line) => pen.measureText(line.trimEnd()).width <= width;
  const lines = [];
  for (const piece of (text.match(/\S+\s*/g) ?? []).flatMap((word) => (fits(word) ? [word] : [...word]))) {
    if (lines.length && fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => ({ text: line.trimEnd(), style }));
}

function band(boxes, fill) {
  return { boxes, fill, height: Math.ceil(Math.max(...boxes.map((box) => heightOf(box.lines)))) + 2 * PADDING };
}

// Chinese may break anywhere. A column is widened for any other heading's longest word, and for its numbers.
function widthsOf({ columns, rows }) {
  const widest = (texts, style) => {
    pen.font = fontOf(style);
    return texts.reduce((most, text) => Math.max(most, Math.ceil(pen.measureText(text).width) + 2 * PADDING), 0);
  };
  return columns.map(([heading, kind], index) => {
    const numbers = isNumber(kind) ? rows.map((cells) => cells[index][0]) : [];
    const words = heading.match(/[!-\u2e7f]+/g) ?? [];
    return Math.max(WIDTHS[kind], widest(words, STYLES.heading), widest(numbers, STYLES[kind]));
  });
}

// Every list is as wide as the widest: its names get the room that is left.
function stretched(list, width) {
  const widths = widthsOf(list);
  widths[list.columns.findIndex(([, kind]) => kind === "name")] += width - sum(widths);
  return list.columns.map(([, kind], index) => ({ kind, width: widths[index] }));
}

function tableBand(columns, cells, { fill, style }) {
  const boxes = columns.map(({ kind, width }, index) => {
    const [text, note = ""] = cells[index];
    const room = width - 2 * PADDING;
    const lines = wrap(text, style ?? STYLES[kind], isNumber(kind) && !style ? Infinity : room);
    return { lines: [...lines, ...wrap(note, STYLES.text, room)], width, isCentred: isNumber(kind) };
  });
  return band(boxes, fill);
}

// Each band knows the headings that go above it, should it begin a block.
function bandsOf(list, width) {
  const { title, rows } = list;
  const columns = stretched(list, width);
  const caption = band([{ lines: wrap(title, STYLES.caption, width - 2 * PADDING), width }]);
  const headings = [caption, tableBand(columns, list.columns.map(([text]) => [text]), { style: STYLES.heading })];
  return rows.map((cells, index) => {
    const fill = Number(cells[0][0]) <= 3 ? COLOURS.gold : index % 2 ? undefined : COLOURS.pale;
    return { ...tableBand(columns, cells, { fill }), headings };
  });
}

// A large field stands in blocks side by side: chat programs shrink a very long picture until it is unreadable.
function blocksOf(rows) {
  const count = Math.max(1, Math.round(Math.sqrt(rows.length / 64)));
  const length = Math.ceil(rows.length / count);
  return Array.from({ length: count }, (_, n) =>
    rows
      .slice(n * length, (n + 1) * length)
      .flatMap((row, index, block) => (row.headings === block[index - 1]?.headings ? [row] : [...row.headings, row])),
  );
}

function paint({ boxes, fill, height }, left, top) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fillRect(left, top, sum(boxes.map((box) => box.width)), height);
  }
  for (const { lines, width, isCentred } of boxes) {
    let y = top + (height - heightOf(lines)) / 2;
    for (const { text, style } of lines) {
      Object.assign(pen, { font: fontOf(style), fillStyle: style.colour, textAlign: isCentred ? "center" : "left" });
      pen.fillText(text, left + (isCentred ? width / 2 : PADDING), y + style.size, width);
      y += style.size * LINE;
    }
    left += width;
  }
}

function draw({ title, subtitle, lists }) {
  const blockWidth = Math.max(...lists.map((list) => sum(widthsOf(list))));
  const blocks = blocksOf(lists.flatMap((list) => bandsOf(list, blockWidth)));
  const width = blocks.length * (blockWidth + MARGIN) + MARGIN;
  const lines = [...wrap(title, STYLES.title, width - 2 * MARGIN), ...wrap(subtitle, STYLES.subtitle, width - 2 * MARGIN)];
  const banner = { boxes: [{ lines, width, isCentred: true }], fill: COLOURS.green, height: heightOf(lines) + 2 * MARGIN };
  const height = banner.height + Math.max(...blocks.map((block) => sum(block.map((each) => each.height)))) + 2 * MARGIN;

  const scale = Math.min(1.5, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / height);
  Object.assign(canvas, { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  pen.scale(scale, scale);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  paint(banner, 0, 0);
  blocks.forEach((block, n) => {
    block.reduce((top, each) => {
      paint(each, MARGIN + n * (blockWidth + MARGIN), top);
      return top + each.height;
    }, banner.height + MARGIN / 2);
  });
}

const content = JSON.parse(document.getElementById("picture-content").textContent);
draw(content);
// WeChat saves only a picture with a data: address, and Chrome downloads a large one only from a blob.
document.getElementById("picture").src = canvas.toDataURL("image/png");
canvas.toBlob((blob) => {
  const link = document.getElementById("save-picture");
  Object.assign(link, { href: URL.createObjectURL(blob), download: `${content.title}.png`, hidden: false });
});
