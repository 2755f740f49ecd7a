// The elements, attributes and styles that a Django template uses.
import { Parser } from "htmlparser2";
import { usesInStyles } from "./styles.js";

/**
 * @param {string} template
 * @returns {import("./support.js").Use[]}
 */
export function usesInTemplate(template) {
  // Tags and variables become blanks, and every line stays where it is.
  const html = template.replace(/\{%.*?%\}|\{#.*?#\}|\{\{.*?\}\}/g, " ");
  /** @type {import("./support.js").Use[]} */
  const uses = [];
  let element = "";
  const line = () => html.slice(0, parser.startIndex).split("\n").length;
  const use = (/** @type {string} */ feature) => uses.push({ feature, line: line() });
  const style = (/** @type {string} */ text) => uses.push(...usesInStyles("\n".repeat(line() - 1) + text));
  const parser = new Parser({
    onopentag(name, attributes) {
      element = name;
      use(`html.elements.${name}`);
      for (const attribute of Object.keys(attributes)) {
        use(`html.elements.${name}.${attribute}`);
        use(`html.global_attributes.${attribute}`);
      }
      if (attributes.type) use(`html.elements.${name}.type_${attributes.type}`);
      if (attributes.style) style(attributes.style);
    },
    ontext(text) {
      if (element === "style") style(text);
    },
    onclosetag() {
      element = "";
    },
  });
  parser.end(html);
  return uses;
}
