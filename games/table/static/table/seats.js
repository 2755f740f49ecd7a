// The four seats: who sits there, how they stand, and what they last put down.
import { cardRow, playElement } from "../cards/card.js";
import { placeName, seatName } from "../cards/words.js";
import { clockElement } from "./clocks.js";
import { byId, element, fill, redraw } from "./dom.js";
import { isAwaited, isHandLive, nameAt, personAt, view } from "./view.js";

// Play runs counter-clockwise. A spectator stands behind South.
const POSITIONS = ["bottom", "right", "top", "left"];
const SOUTH = 3;
const FEW_CARDS = 10;
let firstTrickOf = null;

function avatar(seat) {
  const source = personAt(seat)?.avatar;
  if (personAt(seat)?.bot) return element("span.portrait.bot");
  if (!source) return element("span.portrait", seatName(seat));
  return Object.assign(element("img.portrait"), { src: source, alt: "" });
}

function flags(seat) {
  const { player, ready, away, autopilot } = view.table.seats[seat];
  const isWaiting = view.table.status === "waiting";
  return [
    isWaiting && player && (ready ? ["ready", pgettext("seat", "Ready")] : ["idle", gettext("Not ready")]),
    player && away && ["away", pgettext("seat", "Away")],
    autopilot && ["autopilot", gettext("Autopilot")],
  ].filter(Boolean);
}

/** Players know each other by turn: the one who plays after me, my partner, the one before me. */
function roleOf(seat) {
  if (!view.you) return seatName(seat);
  return [
    pgettext("seat", "Me"),
    pgettext("seat", "After me"),
    pgettext("seat", "Partner"),
    pgettext("seat", "Before me"),
  ][(seat - view.you.seat + 4) % 4];
}

function drawPlate(plate, seat) {
  const { hand, table } = view;
  const count = isHandLive() ? hand.counts[seat] : null;
  const place = hand ? hand.order.indexOf(seat) : -1;
  const name = table.seats[seat].player ? nameAt(seat) : gettext("Empty seat");
  const role = roleOf(seat);
  const isCrowded = flags(seat).length + (count > 0) + (place >= 0) > 1;
  redraw(plate, [seat, personAt(seat), name, role, count, place, flags(seat)], () => [
    avatar(seat),
    element(
      "span.who",
      element("span.name", name),
      element(
        "span.flags",
        !isCrowded && element("span.wind", role),
        place >= 0 && element(`span.flag.place.place-${place}`, placeName(place)),
        count > 0 &&
          element(
            count > FEW_CARDS ? "span.flag.count" : "span.flag.count.few",
            fill(gettext("%(count)s left"), { count }),
          ),
        ...flags(seat).map(([kind, text]) => element(`span.flag.${kind}`, text)),
      ),
    ),
  ]);
}

/** What a seat showed or gave before the first lead: {cards, caption}, or null. */
export function openingOf(seat) {
  const { hand, you } = view;
  const given = (transfers, pattern) => {
    const [, to, card] = transfers.find(([from]) => from === seat) ?? [];
    return card && { cards: [card], caption: fill(pattern, { name: nameAt(to) }) };
  };
  const jokers = hand.refused_by.filter((holder) => holder === seat).map(() => "HR");
  if (jokers.length) return { cards: jokers, caption: gettext("Refuses tribute") };
  if (hand.shown_card && hand.leader === seat)
    return { cards: [hand.shown_card], caption: gettext("Drew the lead") };
  if (seat === you?.seat && you.offered) return { cards: [you.offered], caption: gettext("Your choice") };
  return (
    given(hand.tributes, gettext("Tribute to %(name)s")) ??
    given(hand.returns, gettext("Returned to %(name)s")) ??
    null
  );
}

export function openingElement({ cards, caption }) {
  return element("span.card-play", cardRow(cards, view.hand.level), element("span.card-play-name", caption));
}

function drawSpot(spot, seat) {
  const { hand, table, you } = view;
  const awaited = isAwaited(seat);
  const action = hand && !awaited ? hand.actions[seat] : null;
  const opening = hand && firstTrickOf === hand.deal && !hand.actions[seat] ? openingOf(seat) : null;
  const hasClock = awaited && seat !== you?.seat;
  const { deadline } = table.seats[seat];
  const takesOver = awaited && hand.partner_lead;
  spot.classList.toggle("to-beat", hand?.to_beat === seat);
  spot.classList.toggle("past", !!action && isHandLive() && hand.to_beat === null);
  redraw(spot, [action, opening, hasClock && [deadline], takesOver], () => [
    opening && openingElement(opening),
    action === "pass"
      ? element("span.passed", pgettext("move", "Pass"))
      : action && playElement(action, hand.level),
    hasClock && (deadline ? clockElement(deadline, { dial: true }) : element("span.dial", "…")),
    takesOver && element("span.flag.takes-over", gettext("Partner's lead")),
  ]);
}

export function drawSeats(events) {
  const { hand, you } = view;
  // Tribute stays on show through the first trick, since a quick leader would leave no time to see it.
  if (events.some(({ type }) => type === "TrickEnded")) firstTrickOf = null;
  if (hand?.actions.every((action) => !action)) firstTrickOf = hand.deal;
  POSITIONS.forEach((position, offset) => {
    const seat = ((you?.seat ?? SOUTH) + offset) % 4;
    const area = byId(`seat-${position}`);
    area.dataset.seat = seat;
    area.classList.toggle("awaited", isAwaited(seat));
    area.classList.toggle("absent", view.table.seats[seat].away);
    drawPlate(area.querySelector(".plate"), seat);
    drawSpot(area.querySelector(".spot"), seat);
  });
}
