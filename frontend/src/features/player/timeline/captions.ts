import { formatPercent } from "@/lib/format";
import type { Block } from "./lanes";

type Measure = (text: string) => number;

/** As much as fits in `room` pixels: first the name, then the confidence, then the description. */
export function captionOf(block: Block, room: number, lines: 1 | 2, measure: Measure): string[] {
  const { name, description, confidence } = block;
  if (measure(name) > room) {
    const parts = lines === 2 ? halves(name) : [name];
    const short = parts.map((part) => shorten(part, room, measure));
    return short[0] ? short.filter(Boolean) : [];
  }
  const described = description && isCode(name) ? shorten(`${name} ${description}`, room, measure) : "";
  const first = described.length > name.length + 8 || described === `${name} ${description}` ? described : name;
  const percent = confidence === null || lines === 1 ? "" : formatPercent(confidence);
  return percent && measure(percent) <= room ? [first, percent] : [first];
}

/** A short name that is no word, such as G12, needs its description. */
export function isCode(name: string): boolean {
  return name.length <= 4 && !/\p{Ll}{2}/u.test(name);
}

/** The text on two lines, broken at the space nearest to its middle. */
function halves(text: string): string[] {
  const spaces = [...text.matchAll(/ /g)].map(({ index }) => index);
  const [middle] = spaces.sort((a, b) => Math.abs(a - text.length / 2) - Math.abs(b - text.length / 2));
  return middle === undefined ? [text] : [text.slice(0, middle), text.slice(middle + 1)];
}

/** An abbreviation of two letters or more. A number is never cut, since G1 is not G12. */
function shorten(text: string, room: number, measure: Measure): string {
  if (measure(text) <= room) return text;
  for (let length = Math.min(text.length - 2, Math.floor(room / 3)); length >= 2; length--) {
    const short = `${text.slice(0, length).trimEnd()}.`;
    if (!/\d\.$/.test(short) && measure(short) <= room) return short;
  }
  return "";
}
