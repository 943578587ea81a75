const CLAIMS = [
  /\bI(?:['’]ll| will) (?:remind|ping|nudge)\b/i,
  /\bI(?:['’]ve| have)? (?:set|scheduled|created|moved|changed|updated|cancell?ed) (?:it|that|(?:up )?(?:a|the|your) reminder)/i,
  /\b(?:reminder|it|that)(?:['’]s| is| has been)?(?: now)? (?:set|scheduled|moved|updated|cancell?ed)\b/i,
  /\ball set\b|^done\W*$/i,
  /\bich (?:erinnere (?:dich|Sie|euch)|werde (?:dich|Sie|euch)\b.*erinnern)|\bErinnerung\b.*\b(?:gesetzt|eingerichtet|erstellt|gespeichert)/i,
  /已经?(?:为你|為你|为您|為您|帮你|幫你)?(?:设置|设定|設定|安排|取消)|[设設]好了|我[会會].*提醒[你您]/,
  /(?:設定|セット|登録|変更|キャンセル)しました|(?:リマインド|お知らせ)します/,
];

/** A denial, a condition, a question, or a pointer to the button. */
const HEDGE =
  /[?？]|n['’]t\b|\b(?:no|not|nothing|once|until|if|confirm|nicht|keine?|sobald|wenn)\b|bestätig|[没沒未]|如果|确认|確認|ません|たら|れば/i;

/** Whether some sentence says that a reminder is set, changed or cancelled. It knows only common wordings. */
export function claimsSet(words: string): boolean {
  const sentences = [...new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(words)];
  return sentences.some(({ segment }) => !HEDGE.test(segment) && CLAIMS.some((claim) => claim.test(segment)));
}
