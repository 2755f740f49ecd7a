// The four seats at one step, in the order of play.
import { cardRow, playElement } from "../cards/card.js";
import { placeName } from "../cards/words.js";
import { badge, element, fill } from "./dom.js";
import { SEATS, isMove } from "./hand.js";
import { attemptedCards, seatChip } from "./parts.js";
import { playerName } from "./wording.js";

export function drawBoard(board, step, view) {
  board.classList.toggle("taken-back", Boolean(step.taken_back));
  fill(board, ...SEATS.map((seat) => seatRow(seat, step, view)));
}

function seatRow(seat, step, view) {
  const who = element("div", "replay-who", seatChip(seat), element("b", "", playerName(seat, step, view)), ...states(seat, step.picture));
  const row = element("div", "replay-seat", who, element("div", "replay-action", action(seat, step, view)), holding(seat, step.picture, view));
  row.dataset.seat = seat;
  row.classList.toggle("to-beat", step.picture.to_beat === seat);
  row.classList.toggle("acting", step.seat === seat && (isMove(step) || step.type === "Refused"));
  return row;
}

function states(seat, picture) {
  const place = picture.order.indexOf(seat);
  return [
    place >= 0 && badge(placeName(place), "success"),
    picture.awaited.includes(seat) && badge(picture.paused ? pgettext("replay", "Paused") : gettext("Next to act"), "info"),
    picture.away[seat] && badge(pgettext("replay", "Offline"), "error"),
    picture.autopilot[seat] && badge(gettext("Autopilot"), "warning"),
  ];
}

function action(seat, step, view) {
  const { picture } = step;
  const labelled = (cards, label, className = "") => element("span", `card-play ${className}`, cards, element("span", "card-play-name", label));
  const attempted = step.seat === seat && attemptedCards(step, view);
  if (attempted) return labelled(attempted, pgettext("replay", "Refused"), "refused");
  const latest = picture[`action${seat}`];
  if (latest === "pass") return element("span", "replay-pass", pgettext("replay", "Pass"));
  if (latest) return playElement(latest, picture.level);
  if (step.trick) return null;
  const givenIn = (transfers) => transfers.find(([giver]) => giver === seat)?.[2];
  const chosenIn = (type) => step.type === type && step.seat === seat && view.sees(seat) && step.card;
  const tribute = givenIn(picture.tributes) || chosenIn("TributePaid");
  const returned = givenIn(picture.returns) || chosenIn("CardReturned");
  if (!tribute && !returned) return null;
  return labelled(cardRow([tribute || returned], picture.level), tribute ? gettext("Pays tribute") : gettext("Returns a card"));
}

function holding(seat, picture, view) {
  const cards = view.sees(seat) ? picture[`holding${seat}`] : null;
  const count = cards ? cards.length : picture.counts[seat];
  if (cards) return element("div", "replay-holding", cardRow(cards, picture.level), count > 0 && element("span", "replay-count", String(count)));
  const words = count === null ? gettext("More than 10 cards") : interpolate(gettext("Cards left: %s"), [count]);
  return element("div", "replay-holding", count !== 0 && element("span", "replay-back", words));
}
