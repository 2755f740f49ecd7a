// The features that a style sheet uses with no guard and no fallback.
import postcss from "postcss";
import selectorParser from "postcss-selector-parser";
import valueParser from "postcss-value-parser";
import { browsersLacking, isKnown, isTooNew, namesUnder } from "./support.js";

/** The data files these units by family, and the others by name. */
const UNITS = Object.entries({
  container_query_length_units: /^cq(w|h|i|b|min|max)$/,
  viewport_percentage_units_dynamic: /^dv(w|h|i|b|min|max)$/,
  viewport_percentage_units_large: /^lv(w|h|i|b|min|max)$/,
  viewport_percentage_units_small: /^sv(w|h|i|b|min|max)$/,
});
const FUNCTIONS = ["", ".color", ".gradient", ".image", ".basic-shape", ".easing-function", ".transform-function"];

/** @param {string} selector */
export function featuresOfSelector(selector) {
  /** @type {string[]} */
  const features = [];
  selectorParser()
    .astSync(selector)
    .walk((node) => {
      if (node.type === "nesting") features.push("css.selectors.nesting");
      if (node.type !== "pseudo") return;
      const feature = `css.selectors.${node.value.replace(/^:+/, "")}`;
      features.push(feature);
      const [first] = node.nodes;
      const isComplex = node.nodes.length > 1 || first?.nodes.length > 1;
      if (node.value === ":not" && isComplex) features.push(`${feature}.selector_list`);
      if (first?.nodes.some((part) => part.value === "of")) features.push(`${feature}.of_syntax`);
    });
  return features;
}

/** @param {string} value */
function featuresOfValue(value) {
  /** @type {string[]} */
  const features = [];
  valueParser(value).walk((node) => {
    if (node.type === "function") features.push(...FUNCTIONS.map((kind) => `css.types${kind}.${node.value}`));
    const unit = node.type === "word" && (valueParser.unit(node.value) || {}).unit;
    if (unit) features.push(`css.types.length.${UNITS.find(([, units]) => units.test(unit))?.[0] ?? unit}`);
  });
  return features;
}

/** @param {postcss.Declaration} declaration */
const neighboursOf = (declaration) => (declaration.parent?.nodes ?? []).filter((node) => node.type === "decl");

/** @param {postcss.Declaration} declaration */
function featuresOfProperty(declaration) {
  const property = `css.properties.${declaration.prop}`;
  const neighbours = neighboursOf(declaration);
  const prefixes = neighbours.some(({ prop }) => prop === `-webkit-${declaration.prop}`) ? ["-webkit-"] : [];
  if (browsersLacking(property, prefixes).length) return [property];
  if (/^(row-|column-)?gap$/.test(declaration.prop)) {
    // Only the rule itself can show that its gap is a grid's.
    const isGrid = neighbours.some(({ prop, value }) => /^grid-(template|auto)/.test(prop) || /grid$/.test(value));
    return isGrid ? [] : ["css.properties.gap.flex_context"];
  }
  const words = postcss.list.space(declaration.value);
  if (declaration.prop === "display" && words.length > 1) words.push("multi-keyword_values");
  return namesUnder(property)
    .filter((name) => words.includes(name))
    .map((name) => `${property}.${name}`)
    .filter((feature) => browsersLacking(feature, prefixes).length);
}

/** @param {postcss.Declaration} declaration */
const tooNewIn = (declaration) =>
  [...featuresOfProperty(declaration), ...featuresOfValue(declaration.value)].filter(isTooNew);

/**
 * A browser skips a value that it cannot read, and keeps the one before. But it takes any value that
 * involves a variable, and finds out too late.
 * @param {postcss.Declaration} declaration
 */
function hasFallback(declaration) {
  if (declaration.variable || declaration.value.includes("var(")) return false;
  const neighbours = neighboursOf(declaration);
  const earlier = neighbours.slice(0, neighbours.indexOf(declaration));
  return earlier.some((other) => other.prop === declaration.prop && !tooNewIn(other).length);
}

/** @param {postcss.AtRule} rule */
function featuresOfAtRule({ name, params }) {
  const feature = `css.at-rules.${name}`;
  if (name !== "media") return [feature];
  const features = featuresOfValue(params);
  valueParser(params).walk(({ value }) => {
    const name = /[<>=]/.test(value) ? "range_syntax" : value.replace(/^(min|max)-/, "").replace(/^or$/, "or_syntax");
    if (name && isKnown(`${feature}.${name}`)) features.push(`${feature}.${name}`);
  });
  return features;
}

/**
 * Inside a test for something too new, the older browsers read nothing.
 * @param {postcss.Node | undefined} node
 * @returns {boolean}
 */
function isGuarded(node) {
  if (!node) return false;
  if (node instanceof postcss.AtRule && node.name === "supports" && !/\b(not|or)\b/.test(node.params)) {
    const tests = valueParser(node.params).nodes.filter((test) => test.type === "function");
    const isForNewer = tests.some((test) => {
      const text = valueParser.stringify(test.nodes);
      if (test.value === "selector") return featuresOfSelector(text).some(isTooNew);
      // Every browser with grids passes a test for `gap`.
      const [declaration] = postcss.parse(text).nodes;
      return declaration.type === "decl" && !declaration.prop.endsWith("gap") && tooNewIn(declaration).length > 0;
    });
    if (isForNewer) return true;
  }
  return isGuarded(node.parent);
}

/** @param {postcss.ChildNode} node */
function featuresOf(node) {
  if (node.type === "decl") return hasFallback(node) ? [] : tooNewIn(node);
  if (node.type === "atrule") return featuresOfAtRule(node);
  if (node.type !== "rule") return [];
  return node.parent?.type === "rule" ? ["css.selectors.nesting"] : featuresOfSelector(node.selector);
}

/**
 * @param {string} text
 * @returns {import("./support.js").Use[]}
 */
export function usesInStyles(text) {
  /** @type {import("./support.js").Use[]} */
  const uses = [];
  postcss.parse(text).walk((node) => {
    const line = node.source?.start?.line ?? 1;
    if (!isGuarded(node)) uses.push(...featuresOf(node).map((feature) => ({ feature, line })));
  });
  return uses;
}
