// What the screen should do about its cards. It has no document, so that it can be tested alone.

/**
 * @typedef {import("./card.js").Card} Card
 * @typedef {{key: string, isPlaying: boolean}} Position The table that the socket is at, if any.
 */

/**
 * The key of the table to move to. A match in play is never left for another.
 * @param {Card[]} cards
 * @param {Position} position
 */
export function tableToOpen(cards, { key, isPlaying }) {
  const live = cards.flatMap(({ table }) => (table?.is_live && table.key !== key ? [table.key] : []));
  return (!isPlaying && live[0]) || null;
}

/**
 * Whether a finished table has had its time on show, because there is another to go to or a later round.
 * @param {Card[]} cards
 * @param {string} key
 * @param {boolean} wasLatest Whether a card has named it. An old table that was opened on purpose stays.
 */
export function isLeftBehind(cards, key, wasLatest) {
  const here = cards.find(({ table }) => table?.key === key);
  if (cards.some((card) => card.seat && card !== here)) return true;
  return here?.table ? here.table.is_past || (!!here.seat && !here.table.is_live) : wasLatest;
}

/**
 * Changes when a player is drawn, moved to another table, or due to play.
 * @param {Card} card
 */
function callOf({ seat, table }) {
  return seat ? JSON.stringify([seat.pairing, seat.table, seat.seat, seat.has_started, table?.is_live && table.key]) : "";
}

/**
 * The first card that has a new call, and whether that is to another match than before.
 * @param {Card[]} before
 * @param {Card[]} cards
 */
export function newCall(before, cards) {
  for (const card of cards) {
    const old = before.find(({ id }) => id === card.id);
    const hasJustClosed = old?.table?.is_live && !card.table?.is_live && old.seat?.pairing === card.seat?.pairing;
    if (card.seat && !hasJustClosed && callOf(card) !== (old ? callOf(old) : ""))
      return { card, seat: card.seat, isNewMatch: card.seat.pairing !== old?.seat?.pairing };
  }
  return null;
}

/**
 * The first card that calls nobody to a table but must be seen: a result to check, a lost seat, or a bye.
 * @param {Card[]} before
 * @param {Card[]} cards
 */
export function newNotice(before, cards) {
  return cards.find((card) => {
    const old = before.find(({ id }) => id === card.id);
    if (card.seat) return card.must_confirm && !old?.must_confirm;
    if (old?.seat && old.seat.pairing !== card.played) return true;
    return !!old && card.round > old.round && card.heading !== old.heading;
  });
}
