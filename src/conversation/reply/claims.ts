import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
import type { Inbound } from "../../queue/inbox.ts";
import { tagged } from "../prompt/tags.ts";
import type { TurnProgress } from "../turn/turn-record.ts";
import { isCorrection, textOf } from "./model-text.ts";

const CLAIMS = [
  /\bI(?:['’]ll| will) (?:remind|ping|nudge)\b/i,
  /\bI(?:['’]ve| have)? (?:set|scheduled|created|moved|changed|updated|cancell?ed) (?:it|that|(?:up )?(?:a|the|your) reminder)/i,
  /\b(?:reminder|it|that)(?:['’]s| is| has been)?(?: now)? (?:set|scheduled|moved|updated|cancell?ed)\b/i,
  /\ball set\b|^done\W*$/i,
  /\bich (?:erinnere (?:dich|Sie|euch)|werde (?:dich|Sie|euch)\b.*erinnern)|\bErinnerung\b.*\b(?:gesetzt|eingerichtet|erstellt|gespeichert)/i,
  /已经?(?:为你|為你|为您|為您|帮你|幫你)?(?:设置|设定|設定|安排|取消)|[设設]好了|我[会會].*提醒[你您]/,
  /\b(?:te|le) (?:lo )?recordaré|\bje (?:te|vous) (?:le )?rappellerai|\b(?:vou (?:te |lhe )?lembr|te lembrarei)/i,
  /\b(?:recordatorio|rappel|lembrete)\b.{0,30}\b(?:programad|cread|criad|configurad|definid|programmé|créé|enregistré)/i,
  /알려\s?드릴게요|(?:설정|등록|변경|취소)(?:했|되었|됐)/,
  /(?:設定|セット|登録|変更|キャンセル)しました|(?:リマインド|お知らせ)します/,
];

/** A denial, a condition, a question, or a pointer to the button. */
const HEDGE =
  /[?？]|n['’]t\b|\b(?:no|not|nothing|once|until|if|confirm|nicht|keine?|sobald|wenn)\b|bestätig|[没沒未]|如果|确认|確認|ません|たら|れば|\b(?:confirm\w+|pas|aucun|não|nenhum)\b|확인|않/i;

const ABOUT_A_REMINDER = /remind|ping|nudge|erinner|提醒|リマイン|record[aá]|rappel|lembr|알림|알려/i;
const ABOUT_A_CHANGE = /\b(?:cancel|move|snooze|skip|pause|tomorrow|o'clock|\d\d?(?: ?[ap]m|:\d\d))\b/i;
const SENTENCES = new Intl.Segmenter(undefined, { granularity: "sentence" });
/** A claim comes at one end of an answer, and searching all of a long one would hold up reminders. */
const SEARCHED = 2000;

const CORRECTION =
  "Written by Nudge's code. Your reply was not sent: it says that a reminder is set or changed, but this turn made no card, so nothing was. " +
  "If they asked for that, call the tool now. If you meant one that was confirmed earlier, answer again and say so.";

/** Whether some sentence says that a reminder is set, changed or cancelled. It knows only common wordings. */
export function claimsSet(words: string, about = /./): boolean {
  const ends = words.length > 2 * SEARCHED ? `${words.slice(0, SEARCHED)}\n${words.slice(-SEARCHED)}` : words;
  return [...SENTENCES.segment(ends)].some(
    ({ segment }) => about.test(segment) && !HEDGE.test(segment) && CLAIMS.some((claim) => claim.test(segment)),
  );
}

export interface TurnState {
  inbound: Inbound;
  progress: TurnProgress;
}

/** The turn made no card, yet its words say that it changed a reminder. */
export function claimsWithoutCard({ inbound, progress }: TurnState, turn: MessageParam[]): boolean {
  if (progress.hasCard || inbound.kind === "task") return false;
  // After an edit to a file or an outside action, "I've updated it" is true.
  const didOtherWork = progress.editedNotes.length > 0 || inbound.kind === "result";
  const words = textOf(turn);
  // A bare "Done." claims whatever was asked for.
  const mayBeOther = didOtherWork || !(ABOUT_A_REMINDER.test(inbound.text) || ABOUT_A_CHANGE.test(inbound.text));
  return claimsSet(mayBeOther ? words.replace(/\bdone\b/gi, "") : words, didOtherWork ? ABOUT_A_REMINDER : undefined);
}

/** The message that takes such a claim back. A turn gets one. */
export function correctionFor(state: TurnState, turn: MessageParam[]): MessageParam | undefined {
  if (turn.some(isCorrection) || !claimsWithoutCard(state, turn)) return undefined;
  return { role: "user", content: [tagged("correction", CORRECTION)] };
}
