// What takes the place of the cards when no hand is in play: the waiting room, a summary, or the result.
import { clockElement } from "./clocks.js";
import { byId, element, fill, redraw } from "./dom.js";
import { scoreOf } from "./scoreboard.js";
import { handDetails, handHeadline } from "./summary.js";
import { isHandLive, isOver, mySeat, namesAt, sideLabel, sides, view } from "./view.js";

function wordsForMe({ kind, until }) {
  if (kind === "ready")
    return view.table.casual
      ? gettext("The others are waiting for you. Your seat is freed in")
      : gettext("The others are waiting for you. You will be late in");
  return until
    ? gettext("You are late, which costs levels. Get ready now: the match is forfeited in")
    : gettext("You are late, and the referee knows. Get ready now.");
}

function wordsForOthers({ kind, seats, until }) {
  const { casual } = view.table;
  const patterns = {
    ready: casual
      ? gettext("Waiting for %(names)s, whose seat is freed in")
      : gettext("Waiting for %(names)s, who will be late in"),
    late: gettext("Late: %(names)s. The referee knows. Lateness costs levels, and the match is forfeited in"),
    next_hand: gettext("Next deal in"),
  };
  return fill(until ? patterns[kind] : gettext("Late: %(names)s. The referee knows."), {
    names: namesAt(seats),
  });
}

function countdownLine() {
  const { countdown } = view.table;
  if (!countdown) return null;
  const { kind, seats, until } = countdown;
  const isMe = kind !== "next_hand" && seats.includes(view.you?.seat);
  const text = isMe ? wordsForMe(countdown) : wordsForOthers(countdown);
  return element(`p.countdown.${kind}`, text, " ", until && clockElement(until));
}

function waitingRoom() {
  const empty = view.table.seats.filter((seat) => !seat.player).length;
  let heading = gettext("The match starts when all four are ready");
  if (mySeat()?.ready) heading = gettext("You are ready. Waiting for the others…");
  if (empty)
    heading = fill(
      ngettext("Waiting for %(count)s more player", "Waiting for %(count)s more players", empty),
      { count: empty },
    );
  return [element("h2", heading), countdownLine()];
}

// In duplicate, a side that beats its opponents with the better cards can still come last.
const isCompared = () => view.table.duplicate && view.table.status === "finished" && !view.table.result.forfeited.length;

export function resultHeadline() {
  const { winner } = view.table.result;
  if (view.table.status === "closed") return gettext("The match ended with no result");
  if (isCompared()) return gettext("This table has finished its boards");
  if (winner === null)
    return view.table.result.forfeited.length ? gettext("Both sides forfeit") : gettext("The match is drawn");
  if (!view.you) return fill(gettext("%(side)s win the match"), { side: sideLabel(winner) });
  return winner === view.you.seat % 2
    ? gettext("You win the match!")
    : gettext("Your opponents win the match");
}

function result() {
  const { cause, receipt, winner } = view.table.result;
  const causes = {
    passed_ace: gettext("The winners passed A."),
    hands: gettext("All the hands have been played."),
    time: gettext("Time is up."),
    conceded: gettext("One side conceded."),
    late: gettext("Forfeited by lateness."),
    ruled: gettext("Decided by the referee."),
    agreed: gettext("The players agreed to stop."),
    deserted: gettext("Everyone left the table."),
    cancelled: gettext("The match was cancelled."),
  };
  const score = (side) =>
    element(side === winner && !isCompared() ? "span.winner" : "span", sideLabel(side), " ", element("b", scoreOf(side)));
  return [
    element("h2", resultHeadline()),
    view.table.status === "finished" && element("p.final", ...sides().map(score)),
    element("p.cause", causes[cause]),
    isCompared() &&
      element("p.cause", gettext("The ranking compares each side with those who held the same cards, once every table has finished.")),
    ...(view.table.last_hand && ["passed_ace", "hands", "time"].includes(cause) ? handDetails() : []),
    receipt &&
      element(
        "p.receipt",
        gettext("Receipt: keep it to check the record later."),
        " ",
        element("code", receipt),
      ),
  ];
}

// Over the table, because the next deal does not wait.
function replayLink() {
  const { replay } = byId("table").dataset;
  if (!replay || !view.you) return null;
  const link = element("a", gettext("Replay this hand"));
  link.dataset.over = "";
  return Object.assign(link, { href: `${replay}${view.hand.deal}/` });
}

function betweenHands() {
  return view.table.last_hand
    ? [element("h2", handHeadline()), ...handDetails(), countdownLine(), replayLink()]
    : [countdownLine()];
}

export function drawStage() {
  const { table, you, people } = view;
  const scene = isOver()
    ? "over"
    : table.status === "waiting"
      ? "waiting"
      : isHandLive()
        ? "hand"
        : "between";
  document.body.dataset.scene = scene;
  document.body.classList.toggle("watching", !you);
  document.body.classList.toggle(
    "full",
    table.seats.every((seat) => seat.player),
  );
  byId("ready").hidden = scene !== "waiting" || !you || mySeat().ready;
  const build = { over: result, waiting: waitingRoom, between: betweenHands, hand: () => [] }[scene];
  redraw(byId("stage-text"), scene === "hand" || [scene, view.key, table, you?.seat, people], build);
}
