/** The words that start or join Python's statements and expressions. */
export const KEYWORDS: readonly string[] =
  `and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);

/** Whether a word can name a variable or an attribute. */
export const isName = (word: string): boolean =>
  /^(?!(True|False|None)$)[\p{XID_Start}_]\p{XID_Continue}*$/u.test(word) && !KEYWORDS.includes(word);
