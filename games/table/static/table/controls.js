// The buttons around the holding, and the line that says what to do or what is selected.
import { cardName, placeName, playName, refusalText } from "../cards/words.js";
import { pauseText } from "./banners.js";
import { clockElement } from "./clocks.js";
import { byId, fill, last, redraw, setText } from "./dom.js";
import { preferences } from "./preferences.js";
import { isGiving, isHandLive, isMyTurn, mySeat, nameAt, namesAt, view } from "./view.js";

const isPartnersTrick = () => view.hand.to_beat === (view.you.seat + 2) % 4;

function givingPrompt(selected) {
  const { hand, you } = view;
  const isTribute = hand.phase === "tribute";
  const [card] = selected;
  if (card && !you.choices.includes(card))
    return [refusalText(isTribute ? "wrong_tribute" : "wrong_return"), "bad"];
  const values = { card: card && cardName(card, hand.level) };
  if (isTribute)
    return [card ? fill(gettext("Pay %(card)s as tribute"), values) : gettext("Choose your tribute"), "good"];
  values.name = nameAt(hand.tributes.find(([, to]) => to === you.seat)[0]);
  return [
    fill(
      card ? gettext("Return %(card)s to %(name)s") : gettext("Choose a card to return to %(name)s"),
      values,
    ),
    "good",
  ];
}

function selectionPrompt({ readings, code }) {
  const legal = readings.filter((play) => play.legal);
  if (!readings.length) return [refusalText(code), "bad"];
  const name = playName(last(legal.length ? legal : readings));
  if (!legal.length && isMyTurn()) return [fill(gettext("%(play)s does not beat it"), { play: name }), "bad"];
  if (isMyTurn() && isPartnersTrick())
    return [fill(gettext("%(play)s, over your partner's play"), { play: name }), "turn"];
  return [legal.length > 1 ? fill(gettext("%(play)s, or another reading"), { play: name }) : name, "good"];
}

function waitingPrompt() {
  const { hand, you } = view;
  const values = { names: namesAt(hand.awaited) };
  if (hand.phase === "tribute") return fill(gettext("Waiting for tribute from %(names)s"), values);
  if (hand.phase === "return") return fill(gettext("Waiting for %(names)s to return a card"), values);
  if (you && !you.holding.length) {
    return fill(gettext("You are out: %(place)s. The others play on."), {
      place: placeName(hand.order.indexOf(you.seat)),
    });
  }
  return fill(gettext("Waiting for %(names)s to play"), values);
}

/** The text and its tone, or null while the selection is being judged. */
function prompt({ arrangement, adviser }) {
  const { hand, you, table } = view;
  const selected = you ? arrangement.selectedCards : [];
  if (table.paused) return table.paused.cause === "call" ? [pauseText(), "turn"] : [refusalText("paused"), ""];
  if (mySeat()?.autopilot && you.holding.length) return [gettext("Autopilot is playing your cards"), ""];
  if (isMyTurn() && isGiving()) return givingPrompt(selected);
  if (selected.length && hand.phase === "play") return adviser.verdict && selectionPrompt(adviser.verdict);
  if (!isMyTurn()) return [waitingPrompt(), ""];
  if (hand.to_beat === null)
    return [hand.partner_lead ? gettext("Your partner is out: you lead") : gettext("Your lead"), "turn"];
  if (adviser.hints?.plays.length === 0) return [gettext("Nothing that you hold beats it."), "turn"];
  return [isPartnersTrick() ? gettext("Your turn: this is your partner's play") : gettext("Your turn"), "turn"];
}

function drawButtons(moves) {
  const { arrangement, adviser, mayMove } = moves;
  const { hand } = view;
  const { autopilot, deadline } = mySeat();
  const hasSelection = arrangement.selected.length > 0;
  const verbs = { tribute: gettext("Pay tribute"), return: gettext("Return card") };
  byId("take-back").hidden = !autopilot;
  byId("turn").hidden = !isMyTurn();
  byId("pass").hidden = isGiving();
  byId("pass").disabled = !mayMove || hand.to_beat === null;
  byId("pass").classList.toggle("gold", !hasSelection && adviser.suggestsPass);
  byId("hint").disabled = !mayMove;
  byId("play").disabled = !mayMove || !hasSelection;
  setText(byId("play"), verbs[hand.phase] ?? pgettext("move", "Play"));
  redraw(byId("my-clock"), deadline, () => deadline && clockElement(deadline, { dial: true }));
  setText(byId("pile"), arrangement.wouldUnpile ? gettext("Undo pile") : gettext("Make pile"));
  setText(byId("sort"), preferences.bySuit ? gettext("By rank") : gettext("By suit"));
  byId("clear").disabled = !hasSelection;
}

export function drawControls(moves) {
  document.body.classList.toggle("my-turn", isMyTurn());
  document.body.classList.toggle("on-autopilot", !!mySeat()?.autopilot);
  document.body.classList.toggle("out", view.you?.holding.length === 0);
  if (!isHandLive()) return;
  const line = prompt(moves);
  byId("prompt").classList.toggle("outdated", !line);
  if (line) {
    setText(byId("prompt"), line[0]);
    byId("prompt").dataset.tone = line[1];
  }
  if (view.you) drawButtons(moves);
}
