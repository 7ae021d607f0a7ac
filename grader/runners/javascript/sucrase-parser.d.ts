// Sucrase keeps the types of its parser in a folder of their own.
declare module "sucrase/dist/parser/index.js" {
  export { parse } from "sucrase/dist/types/parser/index.js";
}

declare module "sucrase/dist/parser/tokenizer/index.js" {
  export { isTopLevelDeclaration } from "sucrase/dist/types/parser/tokenizer/index.js";
}
