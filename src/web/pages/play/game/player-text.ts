const LINE_BREAKS = /[\p{Cc}\u2028\u2029]/gu;
/** Spaces, the Braille blank and the Hangul fillers, with any invisible characters among them. */
const LONG_BLANKS = /[\s\u2800\u115f\u1160\u3164\uffa0][\s\u2800\p{Default_Ignorable_Code_Point}]{3,}/gu;

/** Strips what could push a player's text away from the speaker's name, or reorder the text around it. */
export function displayText(text: string): string {
  return text
    .replace(/\p{Bidi_Control}/gu, '')
    .replace(LINE_BREAKS, ' ')
    .replace(LONG_BLANKS, ' ');
}
