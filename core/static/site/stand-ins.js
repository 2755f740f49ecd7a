// What the pages use all over, for the browsers that lack it: iOS before 14.5 and Chrome before 86.

if (!Element.prototype.replaceChildren) {
  Element.prototype.replaceChildren = function (/** @type {(Node | string)[]} */ ...nodes) {
    this.textContent = "";
    this.append(...nodes);
  };
}

function flexHasGaps() {
  const probe = document.createElement("div");
  probe.style.cssText = "position: absolute; display: flex; flex-direction: column; row-gap: 1px";
  probe.append(document.createElement("div"), document.createElement("div"));
  document.body.append(probe);
  const height = probe.scrollHeight;
  probe.remove();
  return height > 0;
}

/**
 * Keeps a flex box's children apart with margins.
 * @param {CSSStyleSheet | CSSGroupingRule} sheet
 */
function addMargins(sheet) {
  for (const rule of Array.from(sheet.cssRules)) {
    if (rule instanceof CSSMediaRule) addMargins(rule);
    if (!(rule instanceof CSSStyleRule) || !rule.style.display.endsWith("flex")) continue;
    const { rowGap, columnGap, flexDirection, flexWrap } = rule.style;
    const isColumn = flexDirection.startsWith("column");
    const right = !isColumn && columnGap && `margin-right: ${columnGap};`;
    const bottom = (isColumn || flexWrap === "wrap") && rowGap && `margin-bottom: ${rowGap};`;
    if (!right && !bottom) continue;
    // An only child is mostly followed by text, as a tick box is by its label.
    const children = rule.selectorText.split(",").map((box) => `${box} > :not(:last-child), ${box} > :only-child`);
    sheet.insertRule(`${children} { ${right || ""} ${bottom || ""} }`, sheet.cssRules.length);
  }
}

if (!flexHasGaps()) {
  for (const sheet of Array.from(document.styleSheets)) addMargins(sheet);
  // And the sheets that come later, with a part of the page.
  document.addEventListener("load", ({ target }) => target instanceof HTMLLinkElement && target.sheet && addMargins(target.sheet), true);
}
