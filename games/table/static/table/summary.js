// How a hand ended, and why the levels moved as they did.
import { placeName, rankName } from "../cards/words.js";
import { element, fill } from "./dom.js";
import { nameAt, sideLabel, sides, view } from "./view.js";

function headline({ outcome, order, change }) {
  if (outcome === "voided" || !order?.length) return gettext("This hand is void and will be dealt again");
  const side = order[0] % 2;
  if (outcome === "awarded")
    return fill(gettext("The referee awards the hand: %(side)s"), { side: sideLabel(side) });
  const pattern =
    change?.[side].gain === 3 ? gettext("%(side)s win with a double down") : gettext("%(side)s win the hand");
  return fill(pattern, { side: sideLabel(side) });
}

function reasons(change, side) {
  const { result, fixed_level: fixed } = view.table;
  if (result?.cause === "passed_ace") return result.winner === side ? [gettext("Passed A")] : [];
  const gains = {
    3: gettext("first and second: +3"),
    2: gettext("first and third: +2"),
    1: gettext("first and last: +1"),
  };
  const stopsAtAce = !fixed && change.after === "A" && change.before !== "A";
  return [
    gains[change.gain],
    change.streak_bonus && fill(gettext("streak of firsts: +%(levels)s"), { levels: change.streak_bonus }),
    change.streak_loss && fill(gettext("streak of lasts: −%(levels)s"), { levels: change.streak_loss }),
    stopsAtAce && gettext("A cannot be skipped"),
    change.failed_at_ace && gettext("did not pass A"),
    change.dropped_from_ace && gettext("no attempts left: back to 2"),
  ].filter(Boolean);
}

function changeLine(change, side) {
  const { before, after } = change;
  const levels = before === after ? rankName(after) : `${rankName(before)} → ${rankName(after)}`;
  const why = reasons(change, side).join(pgettext("between reasons", "; ")) || gettext("no change");
  return element(
    "li",
    element("span", sideLabel(side)),
    !view.table.fixed_level && element("b", levels),
    element("span.why", why),
  );
}

function places({ outcome, order }) {
  if (outcome !== "played") return null;
  // After a double down the two losers share the last place.
  const rest = [0, 1, 2, 3].filter((seat) => !order.includes(seat));
  const entry = (seat, place) =>
    element(
      "li",
      element(`span.flag.place.place-${place}`, placeName(place)),
      element("span.name", nameAt(seat)),
    );
  return element("ol.places", ...order.map(entry), ...rest.map((seat) => entry(seat, 3)));
}

export const handHeadline = () => headline(view.table.last_hand);

export function handDetails() {
  const last = view.table.last_hand;
  return [
    places(last),
    last.change && element("ul.changes", ...sides().map((side) => changeLine(last.change[side], side))),
  ];
}
