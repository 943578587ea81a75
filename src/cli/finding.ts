/** What a check that passes has to say. A note is worth reading but stops nothing. */
export type Finding = { ok: string } | { note: string };
