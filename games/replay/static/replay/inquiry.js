// What a seat could have played at a step, and why some choice of its cards would be refused.
import { cardElement, cardRow, playElement } from "../cards/card.js";
import { playName, seatName } from "../cards/words.js";
import { button, element, fill } from "./dom.js";
import { decisionAt } from "./hand.js";
import { refusalReason } from "./wording.js";

const POSITIONS_A_REQUEST = 100;

const position = ({ level, toBeat }, cards) => ({ level, cards, to_beat: toBeat && { cards: toBeat.cards, reading: toBeat.reading } });
const keyOf = (decision) => JSON.stringify(position(decision, decision.holding));
const asksForAPlay = (decision) => decision?.holding && decision.onTurn && decision.phase === "play";
const notice = (tone, ...children) => element("div", `notice ${tone}`, ...children);
const refusal = (code) => interpolate(gettext("It would be refused: %s"), [refusalReason(code)]);
const unreachable = () => notice("error", gettext("The server did not answer. Try again."));
const playList = (plays, level) => element("div", "replay-plays", ...plays.map((play) => playElement(play, level)));

async function ask(url, question) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(question) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** Gives the function that shows a step's decision, which does nothing while the panel is shut. */
export function startInquiry(panel, answer) {
  const legalPlays = new Map();
  let latest = null;
  let loading = null;

  // The whole hand's plays come at once, so that stepping on needs no request.
  async function loadPlays(steps) {
    const keys = new Set(steps.map(decisionAt).filter(asksForAPlay).map(keyOf));
    const wanted = [...keys].filter((key) => !legalPlays.has(key));
    while (wanted.length) {
      const batch = wanted.splice(0, POSITIONS_A_REQUEST);
      const { plays } = await ask(panel.dataset.playsUrl, { positions: batch.map((key) => JSON.parse(key)) });
      batch.forEach((key, n) => legalPlays.set(key, plays[n]));
    }
  }

  function draw() {
    if (!panel.open || !latest) return;
    const { step, view } = latest;
    const decision = decisionAt(step);
    if (!decision) return fill(answer, gettext("Nobody has a choice to make here."));
    if (!view.sees(decision.seat)) return fill(answer, gettext("This seat's cards are not on show."));
    if (asksForAPlay(decision) && !legalPlays.has(keyOf(decision))) {
      fill(answer, "…");
      loading = loading ?? loadPlays(view.hand.steps).finally(() => (loading = null)).then(draw, () => fill(answer, unreachable()));
      return;
    }
    fill(answer, ...options(decision, legalPlays.get(keyOf(decision))), ...picker(decision, panel.dataset.checkUrl));
  }

  panel.addEventListener("toggle", draw);
  return (step, view) => {
    latest = { step, view };
    draw();
  };
}

function options({ seat, phase, level, onTurn, choices, toBeat }, plays) {
  const line = (pattern) => element("p", "", interpolate(pattern, { seat: seatName(seat), play: toBeat && playName(toBeat) }, true));
  if (!onTurn) return [line(gettext("It was not %(seat)s's turn."))];
  if (phase !== "play") return [line(gettext("%(seat)s could give one of these:")), element("div", "replay-plays", cardRow(choices, level))];
  if (!plays.length) return [line(gettext("%(seat)s had nothing to beat %(play)s, and could only pass."))];
  const pattern = toBeat
    ? gettext("Against %(play)s, %(seat)s could pass or play these (one example of each):")
    : gettext("%(seat)s was on lead, and could play these (one example of each):");
  return [line(pattern), playList(plays, level)];
}

function picker(decision, checkUrl) {
  const verdict = element("div", "replay-verdict");
  verdict.setAttribute("role", "status");
  const picked = new Set();
  let asked = 0;

  async function toggle(event, index) {
    if (!picked.delete(index)) picked.add(index);
    event.currentTarget.setAttribute("aria-pressed", picked.has(index));
    const mine = ++asked;
    const cards = [...picked].map((each) => decision.holding[each]);
    const shown = cards.length ? await judge(decision, cards, checkUrl).catch(unreachable) : "";
    if (mine === asked) fill(verdict, shown);
  }

  const cards = decision.holding.map((card, index) => {
    const made = button("", (event) => toggle(event, index), cardElement(card, decision.level));
    made.setAttribute("aria-pressed", false);
    return made;
  });
  return [element("h3", "", gettext("Pick cards to see whether they could be played")), element("div", "replay-picker", ...cards), verdict];
}

async function judge(decision, cards, checkUrl) {
  const allowed = gettext("The rules allow this.");
  if (!decision.onTurn) return notice("error", refusal("not_your_turn"));
  if (decision.phase !== "play") {
    const isChoice = cards.length === 1 && decision.choices.includes(cards[0]);
    return isChoice ? notice("success", allowed) : notice("error", refusal(`wrong_${decision.phase}`));
  }
  const { code, plays } = await ask(checkUrl, position(decision, cards));
  if (code === "ambiguous") return notice("warning", gettext("The rules allow this, once one of these readings is chosen."), playList(plays, decision.level));
  return notice(code ? "error" : "success", code ? refusal(code) : allowed, playList(plays, decision.level));
}
