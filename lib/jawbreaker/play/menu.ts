/** The menu that chooses the next game. */

import { clamp } from "../../common/clamp.ts";
import { keyLine, type Line, THEME } from "../../terminal/widgets.ts";
import { DEFAULT_DEAL, LIMITS } from "../board.ts";
import { whyNotClearable } from "../clearable.ts";
import { RULES, type Rules } from "../rules.ts";
import { dealSetup, type Setup } from "../setup.ts";
import { describeRules } from "../view/dialogs.ts";

/** What a game is dealt from, apart from its seed. */
interface Settings {
  readonly rows: number;
  readonly columns: number;
  readonly colors: number;
  readonly rules: Rules;
  readonly clearable: boolean;
}

const DEFAULT: Settings = { ...DEFAULT_DEAL, rules: RULES.jawbreaker, clearable: false };
const PRESETS: readonly (readonly [name: string, settings: Settings])[] = [
  ["Classic", DEFAULT],
  ["Pocket PC", { ...DEFAULT, rows: 12, columns: 11, rules: RULES["pocket-pc"] }],
  ["SameGame", { ...DEFAULT, rows: 15, columns: 15, rules: RULES.samegame }],
  ["Puzzle", { rows: 5, columns: 5, colors: 3, rules: RULES.samegame, clearable: true }],
  ["Large", { ...DEFAULT, rows: 20, columns: 30, colors: 4, rules: RULES.megashift }],
];
const LABELS = {
  rows: "Rows",
  columns: "Columns",
  colors: "Colours",
  rules: "Rules",
  clearable: "Clearable",
} as const;
const FIELDS = Object.keys(LABELS) as (keyof Settings)[];
const LABEL_WIDTH = 12;
const VALUE_WIDTH = 10;
/** The room for a description of any rules, which keeps the buttons from moving. */
const DESCRIPTION = { width: 34, height: 3 } as const;
/** What each key adds to the number of the selected field, and to the value in that field. */
const KEYS: Readonly<Record<string, readonly [down: number, right: number]>> = {
  up: [-1, 0],
  k: [-1, 0],
  down: [1, 0],
  j: [1, 0],
  tab: [1, 0],
  left: [0, -1],
  h: [0, -1],
  right: [0, 1],
  l: [0, 1],
};

/** Settings, and a selected field among them. The buttons of a field press "FIELD KEY". */
export class Menu {
  #settings: Settings;
  #selected = 0;

  /** Starts with the settings that are nearest to `setup`. */
  constructor({ board: { rows, columns, symbols }, rules, origin }: Setup) {
    const colors = clamp(symbols.length, ...LIMITS.colors);
    this.#settings = { rows, columns, colors, rules, clearable: origin === "clearable" };
  }

  /** The text of the dialog. */
  get lines(): Line[] {
    const description = describeRules(this.#settings.rules);
    return [
      [["New game", THEME.strong]],
      ...PRESETS.map(([name, { rows, columns, rules }], i) => {
        const size = `${rows}x${columns}`.padEnd(7);
        return keyLine([[`${i + 1}`, `${name.padEnd(LABEL_WIDTH)}${size}${rules.name}`]]);
      }),
      [],
      ...FIELDS.map((field) => this.#fieldLine(field)),
      [],
      ...Array.from({ length: DESCRIPTION.height }, (_, i): Line => [
        [(description[i] ?? "").padEnd(DESCRIPTION.width), THEME.muted],
      ]),
      [],
      keyLine([["Enter", "start"], ["Esc", "cancel"]]),
    ];
  }

  /** Applies `key`: a preset's number, an arrow, or a field's button. Ignores any other. */
  press(key: string): void {
    const [first, second = first] = key.split(" ");
    if (first in LABELS) this.#selected = FIELDS.indexOf(first as keyof Settings);
    const [down, right] = KEYS[second] ?? [0, 0];
    this.#selected = (this.#selected + down + FIELDS.length) % FIELDS.length;
    if (right !== 0) this.#adjust(FIELDS[this.#selected], right);
    this.#settings = PRESETS[Number(key) - 1]?.[1] ?? this.#settings;
  }

  /** Deals a fresh game with the settings. */
  deal(): Setup {
    const { rules, clearable, ...deal } = this.#settings;
    return dealSetup(deal, rules, clearable && this.#canBeClearable);
  }

  /** Whether the size and the rules allow a clearable board. */
  get #canBeClearable(): boolean {
    const { rows, columns, rules } = this.#settings;
    return whyNotClearable(rows, columns, rules) === undefined;
  }

  /** Moves `field` by `step`, 1 or -1, through its values. */
  #adjust(field: keyof Settings, step: number): void {
    const old = this.#settings;
    const allRules = Object.values(RULES);
    const value = field === "clearable"
      ? !old.clearable
      : field === "rules"
      ? allRules.at((allRules.indexOf(old.rules) + step) % allRules.length)
      : clamp(old[field] + step, LIMITS[field][0], LIMITS[field][1]);
    this.#settings = { ...old, [field]: value };
  }

  /** Returns the line for `field`: its name, and its value between two buttons. */
  #fieldLine(field: keyof Settings): Line {
    const { rules, clearable, ...numbers } = this.#settings;
    const yesOrNo = !this.#canBeClearable ? "-" : clearable ? "yes" : "no";
    const value = `${{ ...numbers, rules: rules.name, clearable: yesOrNo }[field]}`;
    const centered = value.padStart((VALUE_WIDTH + value.length) >> 1).padEnd(VALUE_WIDTH);
    const isSelected = field === FIELDS[this.#selected];
    return [
      [`  ${LABELS[field]}`.padEnd(LABEL_WIDTH + 1), isSelected ? THEME.strong : THEME.text, field],
      [" ← ", THEME.accent, `${field} left`],
      [centered, { ...THEME.text, inverse: isSelected }, field],
      [" → ", THEME.accent, `${field} right`],
    ];
  }
}
