// What the server says about the cards held. The rules live there alone, so the page asks.
import { isHandLive, view } from "./view.js";

const SETTLE_MS = 70;

/** Everything that an answer depends on. */
function position() {
  const { hand, you } = view;
  return JSON.stringify([
    hand.deal,
    hand.phase,
    hand.actions[hand.to_beat],
    hand.awaited.includes(you.seat),
    you.holding,
  ]);
}

export class Adviser {
  constructor(connection, arrangement, onAnswer) {
    Object.assign(this, { connection, arrangement, onAnswer, checked: {}, hinted: {}, steps: {} });
  }

  get selectionKey() {
    return position() + this.arrangement.selectedCards.sort().join();
  }

  /** {readings, code} for the selected cards, once known. */
  get verdict() {
    return this.checked.key === this.selectionKey ? this.checked.answer : null;
  }

  /** {plays, straight_flushes} for this position, once known. */
  get hints() {
    return this.hinted.key === position() ? this.hinted.answer : null;
  }

  /** Whether passing is all there is, or is the hint that was last given. */
  get suggestsPass() {
    const { hints, steps } = this;
    if (!hints) return false;
    const isAdvised = hints.advises_pass && steps.plays?.key === position() && steps.plays.at % (hints.plays.length + 1) === 0;
    return !hints.plays.length || !!isAdvised;
  }

  /** Asks in good time for what the prompt shows. */
  lookAhead() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!view.you || !isHandLive() || view.hand.phase !== "play") return;
      if (this.arrangement.selected.length) this.check();
      if (view.hand.awaited.includes(view.you.seat)) this.fetchHints();
    }, SETTLE_MS);
  }

  check() {
    return this.askOnce("checked", this.selectionKey, "check", { cards: this.arrangement.selectedCards });
  }

  fetchHints() {
    return this.askOnce("hinted", position(), "hints");
  }

  askOnce(slot, key, type, fields) {
    if (this[slot].key === key) return this[slot].promise;
    const asked = { key };
    asked.promise = this.connection.ask(type, fields).then((answer) => {
      asked.answer = answer;
      if (answer) this.onAnswer();
      else asked.key = null;
      return answer;
    });
    this[slot] = asked;
    return asked.promise;
  }

  /** The next of `options` each time, starting afresh in a new position. */
  next(name, options) {
    const last = this.steps[name];
    this.steps[name] = { key: position(), at: last?.key === position() ? last.at + 1 : 0 };
    return options[this.steps[name].at % options.length];
  }
}
