import { type Mutator, replace } from "./edit.ts";

const DROPPED = /^(Assert|Assign|Update|Expression|Return|Raise|Break|Continue|Delete|Print|Yield)Statement$/;

/** A statement, an assert among them, becomes `pass`. */
export const dropStatement: Mutator = (node) => {
  const isOnlyAnAnnotation = node.name === "AssignStatement" && !node.getChild("AssignOp");
  return DROPPED.test(node.name) && !isOnlyAnAnnotation ? [replace(node, "pass")] : [];
};

/** A condition is always true, as if its check were forgotten, or always false. */
export const forceCondition: Mutator = (node) => {
  const condition = node.name === "if" || node.name === "elif" ? node.nextSibling : null;
  if (!condition || condition.name === "Comment") return [];
  // With one statement under it and no else, `if False` is the same as dropping that statement.
  const body = condition.nextSibling;
  const isSameAsDropping =
    body?.name === "Body" && !body.nextSibling && body.getChildren("Statement").length === 1;
  return (isSameAsDropping ? ["True"] : ["True", "False"]).map((text) => replace(condition, text));
};
