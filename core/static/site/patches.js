// The browser's end of core/realtime/patches.py.

/**
 * @param {string[]} regions The HTML inside each.
 * @returns {string[]}
 */
export function piecesOf(regions) {
  return regions
    .map((region) => `<section>${region}</section>`)
    .join("")
    .split(/(?=<[a-zA-Z])/);
}

/**
 * @param {string[]} old
 * @param {(string | number)[]} steps A string is a new piece. Two numbers copy old ones.
 */
export function patched(old, steps) {
  /** @type {string[]} */
  const pieces = [];
  for (let index = 0; index < steps.length; index++) {
    const step = steps[index];
    if (typeof step === "string") {
      pieces.push(step);
      continue;
    }
    const start = pieces.length + step;
    for (const piece of old.slice(start, start + Number(steps[++index]))) pieces.push(piece);
  }
  return pieces;
}

/**
 * Changes only what differs, so as to keep what is scrolled or focused, and a tap under way.
 * @param {Element} shown
 * @param {Element} fresh
 */
export function morphChildren(shown, fresh) {
  const olds = [...shown.childNodes];
  const news = [...fresh.childNodes];
  news.forEach((node, index) => (olds[index] ? morph(olds[index], node) : shown.append(node)));
  for (const extra of olds.slice(news.length)) extra.remove();
}

/**
 * @param {ChildNode} shown
 * @param {ChildNode} fresh
 */
function morph(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const isAlike = shown instanceof Element && fresh instanceof Element && shown.nodeName === fresh.nodeName;
  if (!isAlike) {
    shown.replaceWith(fresh);
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  morphChildren(shown, fresh);
}
