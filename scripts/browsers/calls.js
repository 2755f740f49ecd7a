// The globals, members, events and selectors that scripts use. TypeScript says what each member belongs to.
import ts from "typescript";
import { staticFolders } from "../script_files.js";
import { featuresOfSelector } from "./styles.js";
import { isKnown, isTooNew, namesUnder } from "./support.js";

const OPTIONS = {
  allowJs: true,
  types: [],
  rootDirs: staticFolders,
  target: ts.ScriptTarget.ESNext,
  moduleDetection: ts.ModuleDetectionKind.Force,
};
const TAKES_A_SELECTOR = ["querySelector", "querySelectorAll", "closest", "matches"];
// Where nothing is known of an object, a property that is only read may as well be a field of our own data.
const OFTEN_UNTYPED = ["Element", "HTMLElement", "SubmitEvent"];

/** @type {Map<string, {owner: string, feature: string}[]>} */
const MEMBERS = new Map();
for (const area of ["javascript.builtins", "api"]) {
  for (const owner of namesUnder(area)) {
    for (const key of namesUnder(`${area}.${owner}`)) {
      const name = key.replace(/_static$/, "");
      MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), { owner, feature: `${area}.${owner}.${key}` }]);
    }
  }
}

/**
 * The data does not tell a method from a property, but TypeScript's declarations do.
 * @param {ts.TypeChecker} checker
 * @param {string} owner
 * @param {string} name
 */
function isMethod(checker, owner, name) {
  const symbol = checker.resolveName(owner, undefined, ts.SymbolFlags.Type, false);
  const member = symbol && checker.getDeclaredTypeOfSymbol(symbol).getProperty(name);
  return !!member && !!(member.flags & ts.SymbolFlags.Method);
}

/**
 * The names of a type and of all that it extends, as the data writes them.
 * @param {ts.TypeChecker} checker
 * @param {ts.Type} type
 * @returns {string[]}
 */
function lineage(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => lineage(checker, part));
  if (checker.isTupleType(type)) return ["Array"];
  const symbol = checker.getApparentType(type).getSymbol();
  if (!symbol) return [];
  const name = symbol.name.replace(/^Readonly|(Constructor|Of|Object)$/g, "").replace(/^\w+\d+\w*Array$/, "TypedArray");
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return [name, ...bases.flatMap((base) => lineage(checker, base))];
}

/**
 * With no type to go by, a member is too new if it is so on everything that has one of that name.
 * @param {ts.TypeChecker} checker
 * @param {ts.Node} object
 * @param {string} name
 * @param {boolean} isCalled
 */
function featuresOfMember(checker, object, name, isCalled) {
  const members = MEMBERS.get(name) ?? [];
  if (!members.some(({ feature }) => isTooNew(feature))) return [];
  const type = checker.getTypeAtLocation(object);
  const owners = [object.getText(), ...lineage(checker, type)];
  const [known] = owners.flatMap((wanted) => members.filter(({ owner }) => owner === wanted));
  if (known) return [known.feature];
  // An untyped `{ submitter }` gets a type with just that member, which is then untyped.
  const inferred = ts.isObjectBindingPattern(object) && type.getProperty(name);
  const isUntyped = (inferred ? checker.getTypeOfSymbol(inferred) : type).flags & ts.TypeFlags.Any;
  if (!isUntyped || !members.every(({ feature }) => isTooNew(feature))) return [];
  const [common] = OFTEN_UNTYPED.flatMap((wanted) => members.filter(({ owner }) => owner === wanted));
  const likely = common ?? (isCalled && members.find(({ owner }) => isMethod(checker, owner, name)));
  return likely ? [likely.feature] : [];
}

/**
 * A `?.` guards the member before it, as in `navigator.vibrate?.()`.
 * @param {ts.Node} node
 */
function isGuarded(node) {
  const { parent } = node;
  return ts.isOptionalChain(parent) && parent.expression === node && "questionDotToken" in parent && !!parent.questionDotToken;
}

/** @param {string} name */
const featuresOfGlobal = (name) =>
  [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`].filter(isKnown).slice(0, 1);

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.Node} node
 * @returns {string[]}
 */
function featuresOf(checker, node) {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(node)) {
    if (isGuarded(node)) return [];
    const name = node.name.text;
    if (/^(window|globalThis|self)$/.test(node.expression.getText())) return featuresOfGlobal(name);
    const call = ts.isCallExpression(parent) && parent.expression === node ? parent : null;
    const features = featuresOfMember(checker, node.expression, name, call !== null);
    const argument = call?.arguments[0];
    if (!argument || !ts.isStringLiteralLike(argument)) return features;
    if (TAKES_A_SELECTOR.includes(name)) features.push(...featuresOfSelector(argument.text));
    if (name === "createElement") features.push(`html.elements.${argument.text}`);
    if (name === "addEventListener") {
      features.push(...featuresOfMember(checker, node.expression, `${argument.text}_event`, false));
    }
    return features;
  }
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
    return featuresOfMember(checker, parent, (node.propertyName ?? node.name).getText(), false);
  }
  if (!ts.isIdentifier(node) || ("name" in parent && parent.name === node) || ts.isBindingElement(parent)) return [];
  const features = featuresOfGlobal(node.text).filter(isTooNew);
  const declarations = (features.length && checker.getSymbolAtLocation(node)?.declarations) || [];
  return declarations.every((declaration) => declaration.getSourceFile().isDeclarationFile) ? features : [];
}

/**
 * Reads the scripts together, since a type may come from an import.
 * @param {string[]} paths
 * @returns {(path: string) => import("./support.js").Use[]}
 */
export function readCalls(paths) {
  const program = ts.createProgram(paths, OPTIONS);
  const checker = program.getTypeChecker();
  return (path) => {
    const source = /** @type {ts.SourceFile} */ (program.getSourceFile(path));
    /** @type {import("./support.js").Use[]} */
    const uses = [];
    source.forEachChild(function visit(node) {
      for (const feature of featuresOf(checker, node)) {
        uses.push({ feature, line: source.getLineAndCharacterOfPosition(node.end).line + 1 });
      }
      node.forEachChild(visit);
    });
    return uses;
  };
}
