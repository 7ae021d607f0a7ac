export * from "../../intake/table.ts";
