/** HTML's character references. */

/** The names of the characters from each first code point on. A hyphen skips one. */
const RUNS: readonly (readonly [number, string])[] = [
  [0x22, "quot - - - amp apos"],
  [0x3c, "lt - gt"],
  [
    0xa0,
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg " +
    "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest",
  ],
  [
    0x3b1,
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho",
  ],
  [0x3c2, "sigmaf sigma tau upsilon phi chi psi omega"],
  [0x2002, "ensp emsp - - - - - thinsp - - zwnj zwj lrm rlm - - - ndash mdash"],
  [0x2018, "lsquo rsquo sbquo - ldquo rdquo bdquo - dagger Dagger bull - - - hellip"],
  [0x2030, "permil - prime Prime - - - - - lsaquo rsaquo"],
  [0x2190, "larr uarr rarr darr harr"],
  [0x2260, "ne equiv - - le ge"],
];
const NAMED = new Map([
  ...RUNS.flatMap(([first, names]) =>
    names.split(" ").map((name, i) => [name, String.fromCharCode(first + i)] as const)
  ),
  ...Object.entries({ aelig: "æ", oelig: "œ", szlig: "ß", eth: "ð", thorn: "þ", oslash: "ø" }),
  ...Object.entries({ times: "×", divide: "÷", minus: "−", infin: "∞", asymp: "≈", radic: "√" }),
  ...Object.entries({ euro: "€", trade: "™", rArr: "⇒", loz: "◊", diams: "♦" }),
]);
/** The marks that a name such as `eacute` puts on its first letter. */
const MARKS = new Map(Object.entries({
  grave: "\u0300",
  acute: "\u0301",
  circ: "\u0302",
  tilde: "\u0303",
  macr: "\u0304",
  uml: "\u0308",
  ring: "\u030a",
  caron: "\u030c",
  cedil: "\u0327",
}));

/** Returns `text` with its references decoded, but for any that are not known. */
export function decodeEntities(text: string): string {
  return text.replace(/&(?:#(\d+|x[\da-f]+)|(\w+));/gi, (reference, number, name) => {
    if (name) return characterNamed(name) ?? reference;
    const code = Number(`0${number}`);
    return code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : reference;
  });
}

/** Returns the character with the given `name`, if it is known. */
function characterNamed(name: string): string | undefined {
  const mark = MARKS.get(name.slice(1));
  if (mark) return (name[0] + mark).normalize();
  return NAMED.get(name) ?? NAMED.get(name.toLowerCase())?.toUpperCase();
}
