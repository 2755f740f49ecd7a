// The latest update from the server, and the questions that every part of the page asks of it.
import { seatName, sideName } from "../cards/words.js";

export const view = {
  // The table's key, which is empty while a player's screen is at no table.
  key: "",
  seq: 0,
  table: null,
  hand: null,
  you: null,
  people: {},
  // connecting, open, lost, replaced, refused or signed-out
  link: "connecting",
};

export const personAt = (seat) => view.people[view.table.seats[seat].player];

/** Bots share one name, so theirs says where they sit. */
export function nameAt(seat) {
  const person = personAt(seat);
  return person?.bot ? `${person.name}·${seatName(seat)}` : (person?.name ?? seatName(seat));
}

export const namesAt = (seats) => seats.map(nameAt).join(pgettext("between names", ", "));
export const mySeat = () => (view.you ? view.table.seats[view.you.seat] : null);
export const isOver = () => ["finished", "closed"].includes(view.table.status);
export const isHandLive = () => view.table.status === "playing" && !!view.hand && view.hand.phase !== "over";
export const isAwaited = (seat) => isHandLive() && view.hand.awaited.includes(seat);
export const isMyTurn = () =>
  !!view.you && isAwaited(view.you.seat) && !view.table.paused && !mySeat().autopilot;
export const isGiving = () => !!view.you && isAwaited(view.you.seat) && view.hand.phase !== "play";

/** The viewer's side first. */
export const sides = () => (view.you?.seat % 2 === 1 ? [1, 0] : [0, 1]);

export function sideLabel(side) {
  if (!view.you) return sideName(side);
  return view.you.seat % 2 === side ? pgettext("side", "We") : pgettext("side", "They");
}
