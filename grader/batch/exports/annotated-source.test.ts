import { expect, test } from "vitest";
import { filesOf } from "../../intake/fixtures/uploads.ts";
import { annotatedSource } from "./annotated-source.ts";

/** For each line of a file, the line that a remark on it comes to stand above. */
function placesIn(file: string, source: string): number[] {
  const lines = source.split(/\r?\n/);
  return lines.map((_, index) => {
    const remarks = [{ file, line: index + 1, text: "Why? */" }];
    const written = annotatedSource(
      "Report",
      filesOf({ [file]: source }),
      remarks,
      file.endsWith(".py"),
    ).split("\n");
    const code = written.slice(-lines.length - 2, -1);
    expect(code.filter((line) => !line.includes(">>>"))).toEqual(lines);
    return code.findIndex((line) => line.includes(`>>> Line ${index + 1}: Why?`)) + 1;
  });
}

test.each([
  ["a.py", "x = 1 + \\\r\n  2 + \\\r\n  3\r\ny = [\r\n  1]", [1, 1, 1, 4, 5]],
  ["a.py", 'x = 1\nprint("""Menu\n\n1. Tea""", """\n""")\n# """\ny = 2', [1, 2, 2, 2, 2, 6, 7]],
  ["a.py", "x = f'''{\n1}\n'''\ny = \\\n  rb'''\\\n'''\nz = '\"\"\"'\nw = 1", [1, 1, 1, 4, 4, 4, 7, 8]],
  ["a.ts", "let x: string = `a\nb\n`;\n/* one\ntwo */\nlet y = /`/;\nlet z;", [1, 1, 1, 4, 4, 6, 7]],
  ["a.ts", "let x;\n@odd class A {}\nlet y = `\n`;", [1, 1, 1, 1]],
])("a remark never lands in a string, a comment or a continued line: %s %j", (file, source, places) => {
  expect(placesIn(file, source)).toEqual(places);
});

test("a file that was saved in Windows-1252 keeps its accents", () => {
  const files = filesOf({ "a.py": Buffer.from('# coding: latin-1\nprint("café")\n', "latin1") });
  expect(annotatedSource("Report", files, [], true)).toContain('print("café")');
});
