// The strip at the top: both levels, whose hand it is, how far the match has come, and the round's clock.
import { rankName } from "../cards/words.js";
import { clockElement } from "./clocks.js";
import { byId, element, fill, redraw } from "./dom.js";
import { isHandLive, isOver, sideLabel, sides, view } from "./view.js";

/** A side's level; or its points, where the level is fixed. */
export function scoreOf(side) {
  const { fixed_level: fixed, points, levels, result } = view.table;
  return fixed || result?.points
    ? fill(gettext("%(points)s pts"), { points: points[side] })
    : rankName((result?.levels ?? levels)[side]);
}

function levelText() {
  const { owner, level } = view.hand;
  const values = { level: rankName(level), side: owner === null ? "" : sideLabel(owner) };
  return fill(owner === null ? gettext("Playing %(level)s") : gettext("%(side)s play %(level)s"), values);
}

function progressText() {
  const { hands_played: played, max_hands: most } = view.table;
  const number = played + (isHandLive() ? 1 : 0);
  if (view.table.play_off) return gettext("Play-off");
  if (!number) return "";
  return fill(most && number <= most ? gettext("Hand %(number)s/%(most)s") : gettext("Hand %(number)s"), {
    number,
    most,
  });
}

export function drawScoreboard() {
  const owner = isHandLive() ? view.hand.owner : null;
  const scores = sides().map((side) => [sideLabel(side), scoreOf(side), side === owner]);
  const endsAt = isOver() ? null : view.table.ends_at;
  const [level, progress] = [isHandLive() && levelText(), progressText()];
  redraw(byId("scoreboard"), [scores, level, progress, endsAt], () => [
    ...scores.map(([label, score, owns]) =>
      element(owns ? "span.score.owner" : "span.score", element("small", label), element("b", score)),
    ),
    element(
      "span.progress",
      level && element("b", level),
      element("small", progress, " ", endsAt && clockElement(endsAt)),
    ),
  ]);
}
