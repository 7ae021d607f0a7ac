import { expect, test } from "vitest";
import { ESSAY, SEVEN } from "../batch/fixtures/classes.ts";
import { maskerOf } from "./anonymous.ts";
import { ANN, BOB, CY, points, review, teamClass } from "./fixtures/reviews.ts";

test.each([
  ["# By ZOË O'Neil-Ray (20314455)", "# By ••• •••'•••-••• (•••)"],
  ["oneilrayzoe_4101_88001_work.py", "•••_•••_88001_work.py"],
  ["zoe_design.pdf, from zray7@example.edu", "•••_design.pdf, from •••@example.edu"],
  ["array = 14101 + zoetrope", "array = 14101 + zoetrope"],
])("%j is shown as %j", (text, shown) => {
  const student = { id: "4101", name: "Zoë O'Neil-Ray", campusId: "20314455", email: "zray7@example.edu" };
  expect(maskerOf([student])(text)).toBe(shown);
});

test("a name that is also a common word is masked only beside the rest", () => {
  const mask = maskerOf([{ id: "12", name: "Max Li" }]);
  expect(mask("# Max Li, or LI&#39;s: max(x) is 3 of 12")).toBe("# ••• •••, or •••&#39;s: max(x) is 3 of 12");
});

test("a name is found in a script that has no spaces", () => {
  expect(maskerOf([{ id: "4101", name: "王 明" }])("# 作者王明, 说明")).toBe("# •••, 说明");
});

test("a name that is known only run together is found apart", () => {
  expect(maskerOf([{ id: "4101", name: "smithann" }])("# By Ann Smith, 41 01")).toBe("# By ••• •••, 41 01");
});

test("no page of an anonymous review tells who anyone is, and decisions reach the right student", async () => {
  const padding = "numbers = [number * 2 + 1 for number in range(3)]\n".repeat(10);
  const signed = `# Ann Aberg ${ANN}, bob_brandt, Cy Cole <Cx7@example.edu>\n${SEVEN}${padding}`;
  const work = teamClass({ "work.py": signed, "Brandt design.pdf": "%PDF-" });
  const { url, get, post, score, session } = await review(work, { assignment: ESSAY }, { anonymous: true });
  const alone = session.shown.rows.find(({ student }) => !student.group)?.student.id ?? "";
  await post("decide", points(alone, "1"));
  await post("decide", { id: alone, action: "comment", reason: "Tidy" });
  expect([ANN, BOB, CY].map(score)).toEqual([2, 2, 3]);

  const queue = new Set([""]);
  for (const path of queue) {
    const page = await get(path);
    expect(page, path).not.toMatch(
      new RegExp(`\\bAnn\\b|berg|\\bbob|brandt|\\bCole|x7@|submission_|\\b(${ANN}|${BOB}|${CY})\\b`, "i"),
    );
    for (const [, href = ""] of page.matchAll(/(?:href|src)="([^"#]+)/g)) {
      const linked = new URL(href.replaceAll("&amp;", "&"), url + path).href;
      if (linked.startsWith(url) && !linked.endsWith(".js")) queue.add(linked.slice(url.length));
    }
  }
  expect([...queue].join()).toMatch(/comments.*staff\/.*feedback\/.*document\//);
  for (const path of ["index.html", "grades.csv", `staff/${ANN}.html`])
    expect((await fetch(url + path)).status).toBe(404);
});
