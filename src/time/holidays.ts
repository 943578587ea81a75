import { dayOfIsoDate } from "./zone/wall-clock.ts";

/** A day that breaks the usual week: a holiday, or a weekend day that is worked to make up for one. */
export interface SpecialDay {
  name: string;
  /** By language, where `name` is the English of a region's data, and not what the operator wrote. */
  names?: Record<string, string>;
  isWorked: boolean;
}

export interface Holidays {
  on(day: number): SpecialDay | undefined;
  /** Whether this YYYY-MM-DD is a day off. */
  has(localDate: string): boolean;
}

/** Empty if the data has no name for it in that language. */
export function holidayName({ name, names }: SpecialDay, language: string): string {
  if (!names || language === "en") return name;
  const found = names[language.replace(/-.*/, "")] ?? "";
  return language.startsWith("zh") ? inScript(found, language) : found;
}

/** The data has one Chinese name for each holiday, in either script. These are its characters that differ. */
const SIMPLIFIED = "圣诞节稣难复劳动国际妇儿军庆农历别区纪后阳个华开双";
const TRADITIONAL = "聖誕節穌難復勞動國際婦兒軍慶農曆別區紀後陽個華開雙";

function inScript(name: string, language: string): string {
  const script = language === "zh-Hant" ? TRADITIONAL : SIMPLIFIED;
  const characters = [...name.replace("淸", "清")].map(
    (character) => script[Math.max(SIMPLIFIED.indexOf(character), TRADITIONAL.indexOf(character))] ?? character,
  );
  // One name is given in both scripts.
  return [...new Set(characters.join("").split(" "))].join(" ");
}

export function holidaysFrom(on: Holidays["on"]): Holidays {
  return { on, has: (localDate) => on(dayOfIsoDate(localDate))?.isWorked === false };
}

/** The days of both. A day off in one stays off, even if the other makes it a working day. */
export function combineHolidays(a: Holidays | undefined, b: Holidays | undefined): Holidays | undefined {
  if (!a || !b) return a ?? b;
  return holidaysFrom((day) => {
    const first = a.on(day);
    return first?.isWorked === false ? first : (b.on(day) ?? first);
  });
}
