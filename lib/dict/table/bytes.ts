/** The bytes that have a meaning in a data file. */

export const TAB = 0x09;
export const LF = 0x0a;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const HASH_SIGN = 0x23;
export const BACKSLASH = 0x5c;
export const BAR = 0x7c;
