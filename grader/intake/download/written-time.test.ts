import { expect, test } from "vitest";
import { parseTime } from "./time.ts";
import { readingsOfTime } from "./written-time.ts";

const read = (written) => readingsOfTime(written).map((text) => parseTime(text).text);

test.each([
  "Tuesday, 4 March 2031, 9:26 PM",
  "Tuesday, March 4th, 2031, 9:26\u202fp.m.",
  "Dienstag, 4. März 2031, 21:26",
  "mardi 4 mars 2031, 21:26",
  "mar. 4 mars 2031 à 21 h 26",
  "martes, 4 de marzo de 2031, 9:26 p. m.",
  "terça-feira, 4 mar. 2031, 21:26",
  "martedì, 4 marzo 2031, 21:26",
  "tisdag, 4 mars 2031, 9:26 em",
  "tiistaina 4. maaliskuuta 2031, 21.26",
  "wtorek, 4 marca 2031, 21:26",
  "вторник, 4 марта 2031, 21:26",
  "Τρίτη, 4 Μαρτίου 2031, 9:26 μμ",
  "2031. március 4., kedd, 21:26",
  "2031年 03月 4日(火曜日) 21:26",
  "2031年03月4日 星期二 下午9:26",
  "2031년 3월 4일 화요일, 오후 9:26",
  "04.03.2031 21:26",
])("%s is read", (written) => expect(read(written)).toEqual(["2031-03-04T21:26:00"]));

test.each([
  ["martes, 1 de abril de 2031, 0:05", ["2031-04-01T00:05:00"]],
  ["Tuesday, 4 March 2031, 12:05 AM", ["2031-03-04T00:05:00"]],
  ["4 March 2031 21:26:07 -0700", ["2031-03-04T21:26:07-07:00"]],
  ["wtorek, 4 listopada 2031, 21:26", ["2031-11-04T21:26:00"]],
  ["subota, 4. listopada 2031., 21:26", ["2031-10-04T21:26:00"]],
  ["4 listopada 2031, 21:26", ["2031-10-04T21:26:00", "2031-11-04T21:26:00"]],
  ["4/3/2031 21:26", ["2031-04-03T21:26:00", "2031-03-04T21:26:00"]],
  ["4 March 2031, 9:26 PM EST", []],
  ["4 March 2031, 9:26 sore", []],
  ["4 March 2031", []],
  ["30 February 2031, 9:26 PM", []],
  ["-", []],
])("%s may be %j", (written, times) => expect(read(written)).toEqual(times));
