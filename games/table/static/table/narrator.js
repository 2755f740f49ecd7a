// Puts what just happened into words: every move for a screen reader, and the notable ones for everyone.
import { cardName, placeName, playName } from "../cards/words.js";
import { fill } from "./dom.js";
import { chime, speak, toast } from "./signals.js";
import { resultHeadline } from "./stage.js";
import { handHeadline } from "./summary.js";
import { isHandLive, nameAt, namesAt, sideLabel, view } from "./view.js";

// After a long absence the table itself says more than a flood of old news would.
const MOST_MOVES_TOLD = 8;
const LONG = 7;

const isMine = ({ seat }) => seat === view.you?.seat;
const about = (pattern, { seat }, values = {}) => fill(pattern, { name: nameAt(seat), ...values });

function tellTransfers({ transfers }, pattern) {
  for (const [seat, to, card] of transfers) {
    const text = about(pattern, { seat }, { card: cardName(card, view.hand.level), other: nameAt(to) });
    (to === view.you?.seat ? toast : speak)(text);
  }
}

// The message covers one's own place on the felt, so it has to say what lies there.
function tellTimeout(event, move) {
  if (event.auto === "timeout" && isMine(event))
    toast(fill(gettext("Your time ran out. The table chose for you: %(move)s"), { move }), 5);
}

const MOVES = {
  CardsPlayed(event) {
    speak(about(gettext("%(name)s: %(play)s"), event, { play: playName(event) }));
    const place = view.hand.order.indexOf(event.seat);
    if (event.went_out && place >= 0 && isHandLive() && !isMine(event))
      toast(about(gettext("%(name)s is out: %(place)s"), event, { place: placeName(place) }));
    tellTimeout(event, playName(event));
  },
  Passed(event) {
    speak(about(gettext("%(name)s: %(play)s"), event, { play: pgettext("move", "Pass") }));
    tellTimeout(event, pgettext("move", "Pass"));
  },
  TributePaid: (event) => tellTimeout(event, gettext("Pay tribute")),
  CardReturned: (event) => tellTimeout(event, gettext("Return card")),
  TrickEnded: ({ leader, partner_lead: takesOver }) =>
    takesOver && toast(about(gettext("%(name)s takes over the partner's lead"), { seat: leader })),
  TributeRefused: ({ holders }) =>
    toast(
      fill(gettext("No tribute: both big jokers are with %(names)s"), {
        names: namesAt([...new Set(holders)]),
      }),
      LONG,
    ),
  TributesDelivered: (event) => tellTransfers(event, gettext("%(name)s pays %(card)s to %(other)s")),
  ReturnsDelivered: (event) => tellTransfers(event, gettext("%(name)s returns %(card)s to %(other)s")),
  HandClosed: () => view.table.last_hand && speak(handHeadline()),
  Disconnected: (event) => !isMine(event) && speak(about(gettext("%(name)s is away"), event)),
  AutopilotEngaged: (event) => speak(about(gettext("%(name)s is on autopilot"), event)),
};

// These are told however long ago they happened.
const NEWS = {
  Ruled() {
    chime("notice");
    toast(gettext("The referee has made a ruling."), LONG);
  },
  HandRewound: () => toast(gettext("Play goes back to an earlier move. Check your cards."), LONG),
  HandOverruled: () => toast(gettext("The outcome of an earlier hand has been changed."), LONG),
  ResultRevised: () => toast(gettext("The result of the match has been changed."), LONG),
  MatchReopened: () => toast(gettext("The result is taken back, and the match goes on."), LONG),
  TimeTakenBack: () => toast(gettext("The added time has been taken back."), LONG),
  TimeAdded: ({ seconds }) => toast(fill(gettext("%(seconds)s seconds have been added."), { seconds }), LONG),
  OutageCredited: () => toast(gettext("The server was down. Nobody loses any time by it."), LONG),
  PlayOffCalled: () => toast(gettext("A tie: one more hand, and its first finisher wins."), LONG),
  Readied: () =>
    view.table.countdown?.seats.includes(view.you?.seat) &&
    speak(gettext("The others are waiting for you to be ready.")),
  Resumed: () => toast(gettext("Play resumes.")),
  MatchStarted: ({ late_side: late }) =>
    late !== null &&
    toast(
      fill(gettext("%(side)s were late, so the other side starts at a higher level."), {
        side: sideLabel(late),
      }),
      LONG,
    ),
  MatchEnded: () => speak(resultHeadline()),
  SeatFreed: ({ cause }) =>
    cause === "not_ready" &&
    toast(gettext("A seat was freed because its player was not ready in time."), LONG),
  LeaveSettled(event) {
    if (event.outcome !== "refused") return;
    const mayGo = isMine(event) && view.table.casual;
    toast(
      mayGo
        ? gettext("The others did not agree. Play on, or give up your seat in the menu.")
        : gettext("The request to leave was not granted."),
      LONG,
    );
  },
};

export function narrate(events) {
  events.forEach((event, n) => {
    NEWS[event.type]?.(event);
    if (n >= events.length - MOST_MOVES_TOLD) MOVES[event.type]?.(event);
  });
}
