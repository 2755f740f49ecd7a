// The server's steps, each with the whole picture of the table before and after it.
export const SEATS = [0, 1, 2, 3];

const MOVES = ["CardsPlayed", "Passed", "TributePaid", "CardReturned"];
export const isMove = (step) => MOVES.includes(step.type);
export const isEvent = (step) => step.type !== "Refused" && step.type !== "Now";

export function prepare(data) {
  let picture = {};
  let trick = 0;
  const steps = [];
  for (const sent of data.steps) {
    const before = picture;
    picture = { ...before, ...sent.changes };
    if (sent.leads) trick += 1;
    if (sent.type === "HandRewound") trick = steps.filter((step) => step.leads && step.seq < sent.before && !undone(step, steps)).length;
    const play = sent.type === "CardsPlayed" ? picture[`action${sent.seat}`] : null;
    steps.push({ ...sent, index: steps.length, before, picture, trick, play });
  }
  return { ...data, steps };
}

/** Whether one of the rewinds among `steps` took the step back. */
function undone(step, steps) {
  return steps.some((other) => other.type === "HandRewound" && other.before <= step.seq && step.seq < other.seq);
}

/** The step that shows the event, or the `extra`th refused attempt after it. */
export function indexOfEvent(steps, number, extra = 0) {
  let index = 0;
  for (const step of steps) if (isEvent(step) && step.seq <= number) index = step.index;
  return extra > 0 && steps[index + extra]?.type === "Refused" ? index + extra : index;
}

export function trickStart(steps, index, direction) {
  for (let next = index + direction; steps[next]; next += direction) if (steps[next].leads) return next;
  return direction < 0 ? 0 : steps.length - 1;
}

/** The choice that a step is about: the one that a move or an attempt answered, or else the one awaited. */
export function decisionAt(step) {
  const picture = isMove(step) ? step.before : step.picture;
  const seat = isMove(step) || step.type === "Refused" ? step.seat : picture.awaited[0];
  if (!SEATS.includes(seat) || picture.phase === "over") return null;
  return {
    seat,
    phase: picture.phase,
    level: picture.level,
    onTurn: picture.awaited.includes(seat),
    holding: picture[`holding${seat}`],
    choices: picture[`choices${seat}`],
    toBeat: picture.to_beat === null ? null : picture[`action${picture.to_beat}`],
  };
}
