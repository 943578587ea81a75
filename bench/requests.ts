export const PLAIN_PHRASE = "remind me tomorrow at 3pm to call the dentist";

/** Not a plain phrase, so it goes to the model. */
export const FOR_THE_MODEL = "dentist, a week from Thursday";
export const DENTIST = { content: "dentist", when: { weekday: "thursday", add: "P1W" } };

const LINE = "The release goes out on Thursday, once the notes and the changelog agree.\n";

export const prose = (characters: number) => "".padEnd(characters, LINE);
