// What the pages use all over, for the browsers that lack it: iOS before 14.5 and Chrome before 86.

export {};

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
    /** @type {(children: string, side: string, gap: string) => void} */
    const space = (children, side, gap) => {
      const selectors = rule.selectorText.split(",").map((box) => `${box} > ${children}`);
      if (gap) sheet.insertRule(`${selectors} { margin-${side}: ${gap} }`, sheet.cssRules.length);
    };
    if (flexDirection.startsWith("column")) {
      space(":not(:last-child)", "bottom", rowGap);
    } else {
      space(":not(:last-child)", "right", columnGap);
      space("input:last-child", "right", columnGap); // A tick box, which its words follow.
      if (flexWrap === "wrap") space("*", "bottom", rowGap);
    }
  }
}

if (!flexHasGaps()) {
  for (const sheet of Array.from(document.styleSheets)) addMargins(sheet);
  // And the sheets that come later, with a part of the page.
  document.addEventListener("load", ({ target }) => target instanceof HTMLLinkElement && target.sheet && addMargins(target.sheet), true);
}
