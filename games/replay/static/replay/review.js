// The strong bot's opinion of one seat's moves, fetched when its panel is opened.
import { cardRow, playElement } from "../cards/card.js";
import { playName, seatName } from "../cards/words.js";
import { button, element, fill } from "./dom.js";
import { trickText } from "./wording.js";

const TRIES = 5;
const RETRY_MS = 1500;
const BUSY = 503;

async function fetchReview(url) {
  for (let tries = 1; ; tries += 1) {
    const response = await fetch(url);
    if (response.ok) return response.json();
    if (response.status !== BUSY || tries === TRIES) throw new Error(response.statusText);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function moveElement(label, move, level) {
  const shown = !move ? element("b", "", gettext("Pass")) : move.card ? cardRow([move.card], level) : playElement(move, level);
  return element("span", "replay-opinion", element("small", "muted", label), shown);
}

function occasion({ trick, to_beat: toBeat }) {
  if (!trick) return gettext("Before the first trick");
  const task = toBeat ? interpolate(gettext("against %s"), [playName(toBeat)]) : gettext("on lead");
  return `${trickText(trick)} · ${task}`;
}

function listOf({ moves, differences }, level, showBefore) {
  if (!differences.length) return [element("p", "", gettext("The strong bot would have made the same moves."))];
  const summary = gettext("It would have made %(differing)s of the %(moves)s moves otherwise. Tap one to see the cards at that moment.");
  const rows = differences.map((each) => button(
    "",
    () => showBefore(each.event),
    element("span", "replay-occasion", occasion(each)),
    moveElement(gettext("At the table"), each.made, level),
    moveElement(gettext("The bot's choice"), each.preferred, level),
  ));
  return [element("p", "", interpolate(summary, { differing: differences.length, moves }, true)), ...rows];
}

/** `showBefore(event)` takes the replay to the moment before a move. */
export function startReview(panel, hand, showBefore) {
  const choice = panel.querySelector("select");
  const answer = panel.querySelector("[data-review-answer]");
  const { level } = hand.steps[0].picture;
  for (const option of choice.options) option.text = seatName(Number(option.value));
  if (hand.own_seat !== null) choice.value = hand.own_seat;
  let asked = 0;

  async function show() {
    if (!panel.open) return;
    const mine = ++asked;
    fill(answer, gettext("The bot is thinking…"));
    const failure = () => [element("div", "notice error", gettext("The server did not answer. Try again."))];
    const url = choice.selectedOptions[0].dataset.url;
    const shown = await fetchReview(url).then((review) => listOf(review, level, showBefore), failure);
    if (mine === asked) fill(answer, ...shown);
  }

  panel.addEventListener("toggle", show);
  choice.addEventListener("change", show);
}
