// Ranks and suits as outlines of our own, so that a card looks the same whatever fonts a phone has.
const oval = (x, y, rx, ry) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;

// Pen strokes in a box of 20 by 28. The jokers are 大王 and 小王.
const RANKS = {
  2: "M3.5 8.5C3.5 1 16.5 1 16.5 8.5C16.5 14 6 18 3.5 25H17",
  3: "M4 3H16L9 11.5C19.5 10.5 19 25 9.5 25C6.5 25 4.5 23.8 3.2 21.5",
  4: "M13.5 25V3L2.5 19H18",
  5: "M16 3H5.5L4.3 13C9 9 17 11 17 17.8C17 26 6.5 27 3.3 22",
  6: `M14.5 3C7 2.5 3.2 9 3.2 18${oval(10, 18, 6.8, 7)}`,
  7: "M3 3H17L8 25",
  8: oval(10, 8, 5.6, 5) + oval(10, 19, 6.8, 6),
  9: `M5.5 25C13 25.5 16.8 19 16.8 10${oval(10, 10, 6.8, 7)}`,
  T: `M0 5.5L2.6 3V25${oval(14, 14, 5, 11)}`,
  J: "M9 3H15V19C15 27 4 27 3.7 19.5",
  Q: `${oval(10, 14, 7.3, 11)}M11 19L18 26`,
  K: "M4 3V25M16.5 3L4 16.5M8.5 12L17 25",
  A: "M2.5 25L10 3L17.5 25M5 18.5H15",
  R: "M1.5 10H18.5M10 2.5V10C10 17 6 22 1.5 25M10 11C11 18 14 22 18.5 25",
  B: "M10 2.5V25H7M4 10L1.5 19M16 10L18.5 19",
};

// Filled, in a box of 20 by 20.
const SYMBOLS = {
  S: "M10 0C7 4.5 1 7.5 1 12C1 16.3 6.3 17.2 9 14C8.8 17 8 18.6 6.3 20H13.7C12 18.6 11.2 17 11 14C13.7 17.2 19 16.3 19 12C19 7.5 13 4.5 10 0Z",
  H: "M10 19.5C7 14.5 .5 11 .5 6C.5 0 8.3 -.8 10 4.8C11.7 -.8 19.5 0 19.5 6C19.5 11 13 14.5 10 19.5Z",
  C: `${oval(10, 4.7, 4.4, 4.4)}${oval(4.5, 12, 4.4, 4.4)}${oval(15.5, 12, 4.4, 4.4)}M9 8L7 11L9.2 13Q9 18 6.3 20H13.7Q11 18 10.8 13L13 11L11 8Z`,
  D: "M10 0Q13.5 5.5 18 10Q13.5 14.5 10 20Q6.5 14.5 2 10Q6.5 5.5 10 0Z",
  king: "M1.5 1H18.5V4H11.6V8.2H17.3V11.2H11.6V16H19.5V19H.5V16H8.4V11.2H2.7V8.2H8.4V4H1.5Z",
  crown: `M3 15L1.5 6L6.5 10L10 3L13.5 10L18.5 6L17 15ZM3 16.3H17V18.5H3Z${oval(10, 2, 1.5, 1.5)}${oval(1.5, 5, 1.4, 1.4)}${oval(18.5, 5, 1.4, 1.4)}`,
  star: "M10 .5L12.9 6.9L19.8 7.6L14.6 12.3L16.1 19.2L10 15.7L3.9 19.2L5.4 12.3L.2 7.6L7.1 6.9Z",
};

function drawing(outline, box, className) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", box);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

export const rankShape = (rank) => drawing(RANKS[rank], "-1 0 22 28", "card-rank");
export const symbolShape = (name, className) => drawing(SYMBOLS[name], "0 0 20 20", className);
