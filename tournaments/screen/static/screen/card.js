// Draws a card: what the screen shows of one tournament. tournaments/screen/cards.py writes it.
import { clockElement } from "../table/clocks.js";
import { element, fill } from "../table/dom.js";

/**
 * @typedef {{pairing: number, has_started: boolean, round: string, table: number, side: string, seat: string,
 *   partner: string, opponents: string[]}} Seat
 * @typedef {{key: string, is_live: boolean, is_past: boolean, title: string, replay: string, has_outside_bot: boolean}
 *   & import("../referee/seat.js").Panel} Table
 * @typedef {object} Card
 * @property {number} id
 * @property {string} name
 * @property {string} owner The player's own name.
 * @property {number} round The last that is published.
 * @property {string} heading
 * @property {string} note
 * @property {boolean} is_over
 * @property {{label: string, until: number | null} | null} clock
 * @property {Seat | null} seat Where they play next, or now.
 * @property {number | null} played The pairing that `result` is of.
 * @property {string | null} result
 * @property {[string, string][] | null} place
 * @property {{at: string, text: string}[]} announcements
 * @property {[string, string] | null} sheet The link to their table with real cards.
 * @property {boolean} must_confirm Whether the other side has submitted a result on that sheet.
 * @property {[string, string][]} links
 * @property {Table | null} table Their present or latest online table.
 */

/** @param {Seat} seat */
export const whereToGo = ({ round, table }) => fill(gettext("%(round)s: go to table %(table)s"), { round, table });

/**
 * @param {string} name
 * @param {[string, string][]} pairs
 */
function figures(name, pairs) {
  return element(name, ...pairs.map(([label, value]) => element("div", element("dt", label), element("dd", value))));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} address
 */
function link(name, label, address) {
  const made = element(name, label);
  made.setAttribute("href", address);
  made.dataset.over = "";
  return made;
}

/** @param {Seat} seat */
function seatElements({ table, side, seat, partner, opponents }) {
  return [
    figures(`dl.where.digits-${String(table).length}`, [
      [pgettext("screen", "Table"), String(table)],
      [pgettext("screen", "Side"), side],
      [pgettext("screen", "Seat"), seat],
    ]),
    figures("dl.people", [
      [pgettext("screen", "Opponents"), opponents.join(" / ")],
      [pgettext("screen", "Partner"), partner],
    ]),
  ];
}

/** @param {Card} card */
export function cardElement(card) {
  const { name, heading, note, clock, seat, result, place, announcements, sheet, links } = card;
  const [latest, ...earlier] = announcements.map(({ at, text }) => element("p.notice.warning", element("time", at), " ", text));
  return element(
    seat?.has_started ? "article.event.called" : "article.event",
    element(
      "div.event-next",
      element("p.event-name", name),
      element("h2", heading),
      clock && element(clock.until ? "p.event-clock" : "p.event-clock.paused", clock.label, " ", clock.until && clockElement(clock.until)),
      ...(seat && !card.must_confirm ? seatElements(seat) : []),
      note && element("p.event-note", note),
    ),
    element(
      "div.event-news",
      sheet && seat?.has_started && link("a.button.primary.large", ...sheet),
      latest,
      result && element("p.event-result", result),
      place && figures("dl.rank", place),
      element("p.event-links", ...links.map(([label, address]) => link("a.button", label, address))),
      ...earlier,
    ),
  );
}
