// Each step in words. `view` has the `hand`, and `sees(seat)`: whether that seat's cards are on show.
import { cardName, meaningName, placeName, playName, rankName, seatName, sideName } from "../cards/words.js";

const say = (pattern, values) => interpolate(pattern, values, true);
const list = (parts) => parts.join(pgettext("list separator", ", "));

const levelsText = (levels) => levels.map(rankName).join(" : ");

export function scoreText({ levels, points }) {
  const inPoints = points?.map((each) => say(gettext("%(points)s pts"), { points: each }));
  return interpolate(gettext("East–West %s North–South"), [inPoints?.join(" : ") ?? levelsText(levels)]);
}

export function secondsText(ms) {
  return say(gettext("%(seconds)s s"), { seconds: (ms / 1000).toFixed(ms < 10000 ? 1 : 0) });
}

export function autoText(step) {
  return { timeout: gettext("Timed out"), autopilot: gettext("Autopilot") }[step.auto];
}

export function refusalReason(code) {
  const reasons = {
    hand_over: gettext("the hand was over"),
    not_your_turn: gettext("it was not this seat's turn"),
    bad_card: gettext("there is no such card"),
    cards_not_held: gettext("the seat did not hold these cards"),
    wrong_tribute: gettext("the tribute must be the highest card, wilds aside"),
    wrong_return: gettext("the rules do not allow this as the return card"),
    must_lead: gettext("the seat on lead may not pass"),
    not_a_combination: gettext("the cards do not make a combination, or not the one declared"),
    does_not_beat: gettext("it does not beat the last play"),
    ambiguous: gettext("the cards can be read in several ways, and one must be chosen"),
    stale: gettext("it arrived after the table had moved on"),
    paused: gettext("the table was paused"),
  };
  return reasons[code] ?? gettext("the table could not take it at that moment");
}

export function signText({ sign, thinking_ms: thinking }) {
  if (sign.kind === "new_device") return gettext("The seat moved to another device.");
  if (sign.kind === "deciding_disconnect") {
    const pattern = sign.on_turn
      ? gettext("Disconnected on their own turn, with %(seat)s down to %(cards)s cards.")
      : gettext("Disconnected with %(seat)s down to %(cards)s cards.");
    return say(pattern, { seat: seatName(sign.holder), cards: sign.cards });
  }
  return [
    say(gettext("Took %(time)s to pass."), { time: secondsText(thinking) }),
    sign.usual_ms === null ? "" : say(gettext("Usually takes %(time)s."), { time: secondsText(sign.usual_ms) }),
    sign.could_beat ? gettext("Could have beaten the play.") : gettext("Had nothing to beat the play."),
  ].join(" ").replace(/。 +/g, "。");
}

function played({ play, went_out: wentOut, seat, picture }) {
  const wilds = play.means.filter((means, n) => means !== play.cards[n]).map(meaningName);
  return list([
    playName(play),
    ...(wilds.length ? [say(gettext("wild as %(cards)s"), { cards: wilds.join(" ") })] : []),
    ...(wentOut ? [placeName(picture.order.indexOf(seat))] : []),
  ]);
}

function transfers(step) {
  const pattern = gettext("%(giver)s gives %(receiver)s %(card)s");
  return list(step.transfers.map(([giver, receiver, card]) =>
    say(pattern, { giver: seatName(giver), receiver: seatName(receiver), card: cardName(card, step.picture.level) })));
}

function outcome({ outcome: kind, order }) {
  if (kind === "voided") return gettext("The hand is voided");
  if (kind === "abandoned") return gettext("The hand is not played to its end");
  if (kind === "awarded") return say(gettext("The hand is awarded to %(side)s"), { side: sideName(order[0] % 2) });
  return list(order.map((seat, place) => `${placeName(place)} ${seatName(seat)}`));
}

function result(pattern, { levels, points, winner, picture }) {
  const won = winner === null ? gettext("no winner") : say(gettext("%(side)s win"), { side: sideName(winner) });
  if (points) return say(pattern, { result: list([points.join(" : "), won]) });
  return say(pattern, { result: picture.points ? won : list([levelsText(levels), won]) });
}

function refused(step, view) {
  if (!view.sees(step.seat)) return gettext("A refused attempt, which only that seat knew of");
  const pattern = step.move === "pass" ? gettext("Pass refused: %(reason)s") : gettext("Refused: %(reason)s");
  return say(pattern, { reason: refusalReason(step.code) });
}

function offered(words, step, view) {
  return step.card && view.sees(step.seat) ? `${words} ${cardName(step.card, step.picture.level)}` : words;
}

const WORDS = {
  HandDealt: (step) => list([
    gettext("The cards are dealt"),
    step.payers.length
      ? say(gettext("tribute is due from %(seats)s"), { seats: step.payers.map(seatName).join(" ") })
      : say(gettext("%(seat)s leads"), { seat: seatName(step.leader) }),
  ]),
  TributeRefused: (step) =>
    say(gettext("Tribute is refused: both big jokers are with %(seats)s"), { seats: [...new Set(step.holders)].map(seatName).join(" ") }),
  TributePaid: (step, view) => offered(gettext("Pays tribute"), step, view),
  CardReturned: (step, view) => offered(gettext("Returns a card"), step, view),
  TributesDelivered: (step) => say(gettext("Tribute: %(transfers)s"), { transfers: transfers(step) }),
  ReturnsDelivered: (step) => say(gettext("Return: %(transfers)s"), { transfers: transfers(step) }),
  CardsPlayed: played,
  Passed: () => pgettext("replay", "Pass"),
  TrickEnded: (step) => say(gettext("Partner's lead goes to %(seat)s"), { seat: seatName(step.leader) }),
  HandRewound: () => gettext("Play is rewound, and the moves struck out are taken back"),
  HandClosed: outcome,
  HandOverruled: (step) =>
    say(gettext("Hand %(deal)s is changed: %(outcome)s"), { deal: step.deal, outcome: outcome(step) }),
  Refused: refused,
  Now: (step) => say(gettext("Waiting for %(seats)s to move"), { seats: step.picture.awaited.map(seatName).join(" ") }),
  Connected: () => gettext("Comes online"),
  Disconnected: (step) => (step.cause === "silent" ? gettext("Disconnected: no signal") : gettext("Disconnected: the page closed or lost its link")),
  SeatTaken: (step, view) => say(gettext("%(name)s takes the seat"), { name: view.hand.names[step.player] ?? "" }),
  AutopilotEngaged: (step) => ({
    asked: gettext("Autopilot on, by choice"),
    timeouts: gettext("Autopilot on, after timeouts"),
    away: gettext("Autopilot on, while away"),
    left: gettext("Autopilot on, after leaving"),
  })[step.cause],
  AutopilotReleased: () => gettext("Autopilot off"),
  Paused: (step) => ({
    referee: gettext("Paused by the referee"),
    call: gettext("Paused for a call to the referee"),
    round: gettext("Paused with the whole round"),
    deserted: gettext("Paused, with everybody away"),
  })[step.cause],
  Resumed: () => gettext("Play resumes"),
  TimeAdded: (step) => say(gettext("%(time)s added to the match"), { time: secondsText(step.seconds * 1000) }),
  TimeTakenBack: (step) => say(gettext("%(time)s of added time is taken back"), { time: secondsText(step.seconds * 1000) }),
  OutageCredited: (step) => say(gettext("The server was down for %(time)s, charged to nobody"), { time: secondsText(step.down_ms) }),
  LeaveRequested: () => gettext("Asks to leave"),
  LeaveAgreed: () => gettext("Agrees to the request to leave"),
  LeaveSettled: (step) => ({
    granted: gettext("The request to leave is granted"),
    refused: gettext("The request to leave is refused"),
    withdrawn: gettext("The request to leave is withdrawn"),
  })[step.outcome],
  ConcessionOffered: () => gettext("Offers to concede"),
  ConcessionWithdrawn: () => gettext("Withdraws the offer to concede"),
  Ruled: (step) => (step.text ? say(gettext("Ruling: %(text)s"), { text: step.text }) : gettext("A ruling is made")),
  MatchEnded: (step) => result(gettext("The match ends: %(result)s"), step),
  MatchReopened: () => gettext("The match is reopened, and goes on"),
  ResultRevised: (step) => result(gettext("The result is now %(result)s"), step),
};

export const stepText = (step, view) => WORDS[step.type]?.(step, view) ?? step.type;

export const trickText = (trick) => say(gettext("Trick %(number)s"), { number: trick });

export function playerName(seat, step, view) {
  return view.hand.names[step.picture.players[seat]] ?? "";
}

/** The whole step as one line of plain text. */
export function captionText(step, view) {
  const actor = step.type === "Ruled" ? null : step.seat;
  return [
    step.trick ? `${trickText(step.trick)} ·` : "",
    seatName(actor) ?? "",
    seatName(actor) ? playerName(actor, step, view) : "",
    stepText(step, view),
  ].filter(Boolean).join(" ");
}
