// Draws the cards held, and lets a finger, a mouse or the arrow keys choose among them.
import { cardElement } from "../cards/card.js";
import { cardName } from "../cards/words.js";
import { byId, element, last } from "./dom.js";
import { layOut } from "./layout.js";
import { preferences } from "./preferences.js";
import { isGiving, view } from "./view.js";

// A tap that wobbles by less than this is not a drag.
const WOBBLE = 12;

export class Holding {
  constructor(arrangement, onSelect) {
    Object.assign(this, {
      arrangement,
      onSelect,
      box: byId("holding"),
      buttons: new Map(),
      places: [],
      drag: null,
    });
    this.box.addEventListener("pointerdown", (event) => this.press(event));
    this.box.addEventListener("pointermove", (event) => this.sweep(event));
    for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => this.release());
    this.box.addEventListener("click", (event) => this.click(event));
    this.box.addEventListener("contextmenu", (event) => event.preventDefault());
    new ResizeObserver(() => this.draw()).observe(this.box);
  }

  draw() {
    const { box, buttons, arrangement } = this;
    for (const [one, button] of buttons) {
      if (!arrangement.held.includes(one) && buttons.delete(one)) button.remove();
    }
    this.places = [];
    if (!arrangement.held.length || !box.clientWidth) return;
    const widestCard = parseFloat(getComputedStyle(box).getPropertyValue("--widest-card"));
    const room = { width: box.clientWidth, height: box.clientHeight, widestCard };
    const { width, height, index, places } = layOut(arrangement.columns(preferences.bySuit), room);
    for (const [name, value] of Object.entries({ width, height, index }))
      box.style.setProperty(`--card-${name}`, `${value}px`);
    this.places = places;
    const focused = box.contains(document.activeElement) ? document.activeElement : null;
    places.forEach((place, n) => {
      const button = this.dressed(place);
      button.tabIndex = (focused ? button === focused : n === 0) ? 0 : -1;
      if (box.children[n] !== button) box.insertBefore(button, box.children[n] ?? null);
    });
    focused?.focus();
  }

  dressed({ item: one, x, y, isFront }) {
    const { level } = this.arrangement;
    if (!this.buttons.has(one)) {
      this.buttons.set(one, element("button.held", cardElement(one.card, level)));
      this.buttons.get(one).setAttribute("aria-label", cardName(one.card, level));
    }
    const button = this.buttons.get(one);
    button.style.transform = `translate(${x}px, ${y}px)`;
    button.setAttribute("aria-pressed", one.selected);
    button.classList.toggle("front", isFront);
    button.classList.toggle("piled", !!one.pile);
    button.classList.toggle("fresh", one.fresh);
    button.classList.toggle("barred", isGiving() && !view.you.choices.includes(one.card));
    return button;
  }

  placeOf(target) {
    const button = target?.closest(".held");
    return button ? this.places.find(({ item }) => this.buttons.get(item) === button) : undefined;
  }

  set(one, selected) {
    if (one.selected === selected) return;
    // Tribute and return are one card.
    if (isGiving()) this.arrangement.select([]);
    one.selected = selected;
    this.onSelect();
  }

  press(event) {
    const one = this.placeOf(event.target)?.item;
    if (!one || event.button !== 0 || !event.isPrimary) return;
    this.drag = { x: event.clientX, y: event.clientY, selects: !one.selected, moved: false };
    this.set(one, this.drag.selects);
  }

  // A quick finger skips cards between two events, so the line between them is walked.
  sweep({ clientX, clientY, isPrimary }) {
    const { drag } = this;
    if (!drag || !isPrimary) return;
    const distance = Math.hypot(clientX - drag.x, clientY - drag.y);
    if (!drag.moved && distance < WOBBLE) return;
    for (let gone = distance; gone > 0; gone -= 6) {
      const along = (from, to) => from + ((to - from) * gone) / distance;
      const place = this.placeOf(document.elementFromPoint(along(drag.x, clientX), along(drag.y, clientY)));
      if (place) this.set(place.item, drag.selects);
    }
    Object.assign(drag, { x: clientX, y: clientY, moved: true });
  }

  release() {
    if (this.drag) this.releasedAt = performance.now();
    this.drag = null;
  }

  // The space bar and screen readers click with no pointer before it.
  click(event) {
    const followsPointer = event.detail > 0 && performance.now() - this.releasedAt < 500;
    const one = this.placeOf(event.target)?.item;
    if (one && !followsPointer) this.set(one, !one.selected);
  }

  moveFocus(across, down) {
    const { places } = this;
    if (!places.length) return;
    const from = this.placeOf(document.activeElement);
    const columns = last(places).column + 1;
    let to = places[0];
    if (from && down) to = places[places.indexOf(from) + down] ?? from;
    if (from && across)
      to = places.find(
        (place) => place.isFront && place.column === (from.column + across + columns) % columns,
      );
    this.buttons.get(to.item).focus();
    this.draw();
  }

  /** Selects one more card of the rank; when all are selected, lets them go. */
  selectRank(rank) {
    const ofRank = this.places.map(({ item }) => item).filter(({ card }) => card[1] === rank);
    const next = ofRank.find((one) => !one.selected);
    if (next) this.set(next, true);
    else ofRank.forEach((one) => this.set(one, false));
  }
}
