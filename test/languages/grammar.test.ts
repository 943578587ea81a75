import { expect, test } from "vitest";
import { translatorFor } from "../../src/messages/translator.ts";
import { audienceWords } from "../../src/reminders/words/audience-words.ts";
import { readRule } from "../../src/time/recurrence/rule.ts";
import { patternInWords } from "../../src/time/words/rule-words.ts";

test.each([
  ["en-GB", "MONTHLY;BYMONTHDAY=1,2,3,4", "Every month on the 1st–4th at 10:00"],
  ["fr", "MONTHLY;BYMONTHDAY=1,2,3,4", "Tous les mois, du 1er au 4 à 10:00"],
  ["fr", "YEARLY;BYMONTH=4;BYMONTHDAY=1", "Tous les ans, le 1er avril à 10:00"],
  ["fr", "YEARLY;BYMONTH=4;BYMONTHDAY=-1", "Tous les ans, le dernier jour d’avril à 10:00"],
  ["fr", "YEARLY;BYMONTH=1,7;BYMONTHDAY=1", "Tous les ans, le 1er du mois en janvier et juillet à 10:00"],
  ["fr", "YEARLY;BYMONTH=11;BYDAY=4TH", "Tous les ans, le quatrième jeudi de novembre à 10:00"],
  ["es", "MONTHLY;BYMONTHDAY=15", "Cada mes, el 15 a las 10:00"],
  ["es", "MONTHLY;BYMONTHDAY=1,9,10,11,12", "Cada mes, los días 1 y 9 a 12 a las 10:00"],
  ["de", "YEARLY;BYMONTH=3;BYMONTHDAY=14", "Jedes Jahr am 14. März um 10:00"],
  ["de", "YEARLY;BYMONTH=2;BYMONTHDAY=-1", "Jedes Jahr am letzten Tag im Februar um 10:00"],
  ["de", "YEARLY;BYMONTH=1,7;BYMONTHDAY=1", "Jedes Jahr im Januar und Juli am 1. um 10:00"],
  ["ja", "YEARLY;BYMONTH=3;BYMONTHDAY=14", "毎年3月14日 10:00"],
  ["ja", "YEARLY;BYMONTH=1,7;BYMONTHDAY=1", "毎年1月、7月の1日 10:00"],
  ["zh-CN", "YEARLY;BYMONTH=11;BYDAY=4TH", "每年11月第四个周四 10:00"],
  ["zh-TW", "YEARLY;BYMONTH=1,7;BYMONTHDAY=1", "每年1月和7月的1日 上午10:00"],
])("%s words %s", async (locale, text, words) => {
  const { rule } = readRule(`FREQ=${text};BYHOUR=10;BYMINUTE=0;BYSECOND=0`);
  expect(patternInWords({ rule }, await translatorFor({ locale }))).toBe(words);
});

test.each([
  ["1,13", "Todos los días a la 1:00 y las 13:00"],
  ["0,1", "Todos los días a las 0:00 y la 1:00"],
])("Spanish gives each of the hours %s its own article", async (hours, words) => {
  const { rule } = readRule(`FREQ=DAILY;BYHOUR=${hours};BYMINUTE=0;BYSECOND=0`);
  expect(patternInWords({ rule }, await translatorFor({ locale: "es" }))).toBe(words);
});

test("Spanish repeats its preposition before a reader who isn't named first", async () => {
  const t = await translatorFor({ locale: "es" });
  const recipients = [
    { id: "U1", name: "Ana" },
    { id: "U2", name: "Luis" },
  ];
  expect(recipients.map(({ id }) => audienceWords({ recipients }, t, id))).toEqual([
    "Para ti y Luis, por mensaje directo",
    "Para Ana y para ti, por mensaje directo",
  ]);
});
