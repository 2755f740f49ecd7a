const NUMBERING = /^\s*\d{1,4}(?!\d)\s*[.、):]?/;
const CHINESE_NAMES = /^[\u3400-\u9fff]{2,}(\s+[\u3400-\u9fff]{2,})+$/;

/**
 * The names in a pasted list. A space parts Chinese names, but not the halves of “张 三” or “Ann Lee”.
 * @param {string} text
 */
export function namesIn(text) {
  return text.normalize("NFKC").split(/[\r\n]+/)
    .flatMap((line) => line.replace(NUMBERING, "").split(/[、,;/\t]/))
    .map((part) => part.trim())
    .flatMap((part) => (CHINESE_NAMES.test(part) ? part.split(/\s+/) : [part]))
    .filter(Boolean);
}
