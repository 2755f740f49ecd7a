// The syntax that a script uses.
import { Linter } from "eslint";

// All that ES2020 to ES2022 added, and the lookbehind, which Safari was late with. Anything later does not parse.
const SYNTAX = {
  "builtins.BigInt": "Literal[bigint]",
  "builtins.RegExp.hasIndices": "Literal[regex.flags=/d/]",
  "classes.private_class_fields": "PropertyDefinition > PrivateIdentifier.key",
  "classes.private_class_fields_in": "BinaryExpression > PrivateIdentifier",
  "classes.private_class_methods": "MethodDefinition > PrivateIdentifier.key",
  "classes.public_class_fields": "PropertyDefinition[key.type!='PrivateIdentifier']",
  "classes.static.initialization_blocks": "StaticBlock",
  "grammar.numeric_separators": "Literal[value=type(number)][raw=/_/]",
  "operators.await.top_level": ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
  "operators.import": "ImportExpression",
  "operators.import_meta": "MetaProperty[meta.name='import']",
  "operators.logical_and_assignment": "AssignmentExpression[operator='&&=']",
  "operators.logical_or_assignment": "AssignmentExpression[operator='||=']",
  "operators.nullish_coalescing": "LogicalExpression[operator='??']",
  "operators.nullish_coalescing_assignment": "AssignmentExpression[operator='??=']",
  "operators.optional_chaining": "ChainExpression",
  "regular_expressions.lookbehind_assertion": String.raw`Literal[regex.pattern=/\(\?<[=!]/]`,
  "statements.export.arbitrary_module_namespace_identifier_names": ":matches(ImportSpecifier, ExportSpecifier) > Literal",
  "statements.export.namespace": "ExportAllDeclaration[exported]",
};

export const SYNTAX_FEATURES = Object.keys(SYNTAX).map((name) => `javascript.${name}`);

const restrictions = Object.values(SYNTAX).map((selector, index) => ({ selector, message: SYNTAX_FEATURES[index] }));

/**
 * @param {string} text
 * @returns {import("./support.js").Use[]}
 */
export function usesInSyntax(text) {
  const found = new Linter().verify(text, {
    languageOptions: { ecmaVersion: 2022 },
    rules: { "no-restricted-syntax": ["error", ...restrictions] },
  }, { allowInlineConfig: false });
  const [unreadable] = found.filter(({ fatal }) => fatal);
  if (unreadable) throw new SyntaxError(`line ${unreadable.line} is not ES2022. ${unreadable.message}`);
  return found.map(({ message, line }) => ({ feature: message, line }));
}
