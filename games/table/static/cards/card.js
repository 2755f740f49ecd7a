// Cards as elements, for the table and the replay. cards.css styles them; --card-width sizes them.
import { rankShape, symbolShape } from "./shapes.js";
import { cardName, meaningName, playName } from "./words.js";

export const isJoker = (card) => card === "SB" || card === "HR";
export const isWild = (card, level) => card === `H${level}`;

function span(className, ...children) {
  const element = document.createElement("span");
  element.className = className;
  element.append(...children);
  return element;
}

function corner(className, rank, suit) {
  return span(className, rankShape(rank), ...(suit ? [symbolShape(suit, "card-suit")] : []));
}

/** One card, marked if it is wild or of the `level`. `means` is the rank or card that a played wild stands for. */
export function cardElement(card, level, means = card) {
  const [suit, rank] = card;
  const wild = isWild(card, level);
  const element = span(
    "card",
    corner("card-corner", rank, isJoker(card) ? "king" : suit),
    symbolShape(isJoker(card) ? "crown" : wild ? "star" : suit, "card-pip"),
  );
  element.dataset.card = card;
  element.dataset.suit = card === "HR" ? "H" : card === "SB" ? "S" : suit;
  element.classList.toggle("wild", wild);
  element.classList.toggle("level", rank === level);
  element.setAttribute("role", "img");
  let label = cardName(card, level);
  if (means !== card) {
    element.classList.add("stands-in");
    element.append(corner("card-means", means.slice(-1), means.length > 1 ? means[0] : null));
    label = interpolate(gettext("%s, standing for %s"), [label, meaningName(means)]);
  }
  element.setAttribute("aria-label", label);
  return element;
}

/** Cards side by side, overlapping as far as their container demands. */
export function cardRow(cards, level, means = cards) {
  return span("card-row", ...cards.map((card, n) => span("card-slot", cardElement(card, level, means[n]))));
}

/** A PLAY of the table's protocol, {kind, rank, cards, means}, with its name. */
export function playElement(play, level) {
  const element = span(
    "card-play",
    cardRow(play.cards, level, play.means),
    span("card-play-name", playName(play)),
  );
  element.dataset.kind = play.kind;
  return element;
}
