// What a seated player can do with the cards: select, arrange, play, pass, pay and return.
import { playElement } from "../cards/card.js";
import { refusalText } from "../cards/words.js";
import { Adviser } from "./adviser.js";
import { Arrangement } from "./arrangement.js";
import { drawControls } from "./controls.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { button, byId, last, setChildren } from "./dom.js";
import { Holding } from "./holding.js";
import { preferences, setPreference } from "./preferences.js";
import { toast } from "./signals.js";
import { isGiving, isHandLive, isMyTurn, view } from "./view.js";

export class Moves {
  constructor(connection) {
    Object.assign(this, { connection, arrangement: new Arrangement(), isSending: false, awaitedSeq: 0 });
    this.adviser = new Adviser(connection, this.arrangement, () => this.drawControls());
    this.holding = new Holding(this.arrangement, () => this.draw());
    for (const control of document.querySelectorAll("[data-move]")) {
      control.addEventListener("click", () => this[control.dataset.move]());
    }
    // The felt only: a tap that just misses a card or a button must not undo the selection.
    byId("felt").addEventListener("click", () => this.clear());
  }

  /** From the tap until the update that shows it, which may come after the ack. */
  get isBusy() {
    return this.isSending || view.seq < this.awaitedSeq;
  }

  get mayMove() {
    return isMyTurn() && !this.isBusy;
  }

  follow() {
    const { you, hand } = view;
    if (you && hand) this.arrangement.follow(`${view.key}/${you.seat}/${hand.deal}`, you.holding, hand.level);
    if (!isMyTurn()) closeDialog("readings");
    // A tribute is all but forced, so it is selected already. A return is the player's to think about.
    if (isGiving() && this.arrangement.selected.length !== 1)
      this.arrangement.select(hand.phase === "tribute" ? you.choices.slice(0, 1) : []);
    this.draw();
  }

  draw() {
    this.drawControls();
    this.holding.draw();
    this.adviser.lookAhead();
  }

  drawControls() {
    if (view.table) drawControls(this);
  }

  select(cards) {
    this.arrangement.select(cards);
    this.draw();
  }

  clear() {
    this.select([]);
  }

  async send(type, fields) {
    this.isSending = true;
    this.draw();
    const answer = await this.connection.command(type, fields);
    this.isSending = false;
    if (answer.type === "ack") this.awaitedSeq = answer.seq;
    else if (answer.code === "ambiguous") this.adviser.check().then(() => this.offerReadings());
    else toast(refusalText(answer.code));
    this.draw();
  }

  play() {
    const cards = this.arrangement.selectedCards;
    if (!this.mayMove) return;
    if (!cards.length) toast(gettext("Tap your cards first."));
    else if (isGiving()) this.send(view.hand.phase, { card: cards[0] });
    // A play that will be refused is sent too, so that a referee can see that it was tried.
    else if (!this.offerReadings()) this.send("play", { cards });
  }

  offerReadings() {
    const legal = this.adviser.verdict?.readings.filter((play) => play.legal) ?? [];
    if (legal.length < 2 || !this.mayMove) return false;
    const choose = ({ cards, reading }) => {
      closeDialog("readings");
      this.send("play", { cards, reading });
    };
    // The strongest first: it is nearly always the one that is meant.
    const choices = legal
      .reverse()
      .map((play) => button(playElement(play, view.hand.level), () => choose(play)));
    setChildren(byId("reading-choices"), choices);
    openDialog("readings");
    return true;
  }

  pass() {
    if (!this.mayMove || isGiving()) return;
    this.arrangement.select([]);
    this.send("pass");
  }

  async hint() {
    if (!isMyTurn()) return;
    if (isGiving()) {
      this.select([this.adviser.next("hint", [...new Set(view.you.choices)].reverse())]);
      return;
    }
    await this.suggest("plays", gettext("Nothing that you hold beats it."));
  }

  findFlush() {
    return this.suggest("straight_flushes", gettext("You hold no straight flush."));
  }

  async suggest(list, ifNone) {
    if (!view.you || !isHandLive()) return;
    await this.adviser.fetchHints();
    const { hints } = this.adviser;
    if (!hints) return;
    if (!hints[list].length) {
      toast(ifNone);
      return;
    }
    const startsWithPass = list === "plays" && hints.advises_pass;
    const play = this.adviser.next(list, startsWithPass ? [null, ...hints.plays] : hints[list]);
    this.select(play?.cards ?? []);
    if (!play) toast(gettext("The strong bot would pass. Press again to see what you could play."));
  }

  pile() {
    const { arrangement } = this;
    if (!arrangement.selected.length && !arrangement.wouldUnpile)
      toast(gettext("Tap the cards that belong together first."));
    else arrangement.pileOrUnpile(last(this.adviser.verdict?.readings ?? [])?.cards);
    this.draw();
  }

  sort() {
    setPreference("bySuit", !preferences.bySuit);
    this.draw();
  }
}
