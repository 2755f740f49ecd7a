// One replay inside `root`, which holds replay/player.html. It touches nothing outside, so a page can have two.
import { rankName, seatName } from "../cards/words.js";
import { drawBoard } from "./board.js";
import { element, fill } from "./dom.js";
import { prepare, trickStart } from "./hand.js";
import { startInquiry } from "./inquiry.js";
import { stepBadges, thinkingTime, toneOf } from "./parts.js";
import { drawTimeline } from "./timeline.js";
import { captionText, scoreText, signText } from "./wording.js";

const AUTOPLAY_MS = 1100;
const SWIPE_PIXELS = 40;

export class Player {
  /** `onStep(step, view)` is called for each step shown. Call `goTo` to show the first. */
  constructor(root, onStep) {
    this._parts = Object.fromEntries([...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
    this._onStep = onStep;
    this._autoplay = null;
    this.index = 0;
    this._inquire = startInquiry(this._parts.inquiry, this._parts.answer);
    this.load(JSON.parse(root.querySelector("script[type='application/json']").textContent));
    this._listen(root);
  }

  get steps() {
    return this.view.hand.steps;
  }

  load(data) {
    const seats = data.shown.map((seat) => new Option(interpolate(gettext("What %s knew"), [seatName(seat)]), seat));
    const choice = this._parts.view;
    const chosen = choice.selectedIndex;
    fill(choice, ...(seats.length > 1 ? [new Option(gettext("All four holdings"), "")] : []), ...seats);
    choice.selectedIndex = Math.max(0, chosen);
    this._parts.scrubber.max = data.steps.length - 1;
    this._setView(prepare(data));
  }

  goTo(index) {
    this._setAutoplay(false);
    this._show(index);
  }

  /** `where` is back, forward, trick-back, trick-forward, start or end. */
  go(where) {
    this.goTo({
      back: this.index - 1,
      forward: this.index + 1,
      "trick-back": trickStart(this.steps, this.index, -1),
      "trick-forward": trickStart(this.steps, this.index, 1),
      start: 0,
      end: Infinity,
    }[where]);
  }

  toggleAutoplay() {
    if (this._autoplay === null && this.index === this.steps.length - 1) this._show(0);
    this._setAutoplay(this._autoplay === null);
  }

  _setAutoplay(on) {
    clearInterval(this._autoplay);
    this._autoplay = on ? setInterval(() => this._show(this.index + 1), AUTOPLAY_MS) : null;
    this._parts.autoplay.textContent = on ? pgettext("replay", "Stop") : pgettext("replay", "Autoplay");
  }

  _setView(hand) {
    const seat = this._parts.view.value === "" ? null : Number(this._parts.view.value);
    this.view = { hand, seat, sees: (other) => seat === null || seat === other };
    this._markCurrent = drawTimeline(this._parts, this.view, (index) => this.goTo(index));
  }

  _show(index) {
    this.index = Math.max(0, Math.min(index, this.steps.length - 1));
    if (this.index === this.steps.length - 1) this._setAutoplay(false);
    const step = this.steps[this.index];
    drawBoard(this._parts.board, step, this.view);
    this._describe(step);
    this._markCurrent(this.index);
    this._inquire(step, this.view);
    this._onStep(step, this.view);
  }

  _describe(step) {
    const { facts, caption, scrubber } = this._parts;
    const words = captionText(step, this.view);
    const level = element("b", "", interpolate(gettext("Playing level %s"), [rankName(step.picture.level)]));
    fill(facts, level, this.view.hand.timed ? ` · ${scoreText(step.picture)}` : "");
    const sign = step.sign && element("small", "", signText(step));
    caption.className = `replay-caption ${toneOf(step)}`;
    fill(caption, ...[element("span", "", words), thinkingTime(step, this.view), ...stepBadges(step), sign].filter(Boolean));
    scrubber.value = this.index;
    scrubber.setAttribute("aria-valuetext", words);
  }

  _listen(root) {
    const { scrubber, autoplay, view, board } = this._parts;
    for (const control of root.querySelectorAll("[data-go]")) control.addEventListener("click", () => this.go(control.dataset.go));
    scrubber.addEventListener("input", () => this.goTo(Number(scrubber.value)));
    autoplay.addEventListener("click", () => this.toggleAutoplay());
    view.addEventListener("change", () => {
      this._setView(this.view.hand);
      this._show(this.index);
    });
    let swipeFrom = null;
    board.addEventListener("pointerdown", (event) => (swipeFrom = event.clientX));
    board.addEventListener("pointerup", (event) => {
      const distance = event.clientX - (swipeFrom ?? event.clientX);
      swipeFrom = null;
      if (Math.abs(distance) > SWIPE_PIXELS) this.go(distance < 0 ? "forward" : "back");
    });
  }
}
