import type { Mark, Rectangle } from "@/lib/api/schema";

export type { Mark };

const SMALLEST = 0.01; // share of the picture

export const isOn = (mark: Mark, time: number) => mark.start <= time && time <= (mark.end ?? Infinity);

export const isBackwards = ({ start, end }: Mark) => end !== null && end <= start;

/** "Range 2" or "Rectangle 1": each kind is counted by itself. */
export function nameOf(marks: Mark[], index: number): string {
  const isRange = !marks[index]?.rectangle;
  const number = marks.slice(0, index + 1).filter((mark) => !mark.rectangle === isRange).length;
  return `${isRange ? "Range" : "Rectangle"} ${number}`;
}

function holds(outer: Mark, inner: Mark): boolean {
  const [big, small] = [outer.rectangle, inner.rectangle];
  if (!big || !small) return !big;
  return big.left <= small.left && big.top <= small.top && big.right >= small.right && big.bottom >= small.bottom;
}

/** Whether the new marks show anything that the saved ones hide. The server has the last word. */
export function uncovers(saved: Mark[], marks: Mark[]): boolean {
  const inOrder = marks.toSorted((one, other) => one.start - other.start);
  return saved.some((mark) => {
    let reached = mark.start;
    for (const other of inOrder) {
      if (other.start <= reached && holds(other, mark)) reached = Math.max(reached, other.end ?? Infinity);
    }
    return reached < (mark.end ?? Infinity);
  });
}

const clamp = (value: number, least = 0, most = 1) => Math.min(Math.max(value, least), most);

export function between([x, y]: [number, number], [toX, toY]: [number, number]): Rectangle {
  const [left, top] = [clamp(Math.min(x, toX), 0, 1 - SMALLEST), clamp(Math.min(y, toY), 0, 1 - SMALLEST)];
  return {
    left,
    top,
    right: clamp(Math.max(x, toX), left + SMALLEST),
    bottom: clamp(Math.max(y, toY), top + SMALLEST),
  };
}

export function moved({ left, top, right, bottom }: Rectangle, across: number, down: number): Rectangle {
  const [x, y] = [clamp(across, -left, 1 - right), clamp(down, -top, 1 - bottom)];
  return between([left + x, top + y], [right + x, bottom + y]);
}

export function resized({ left, top, right, bottom }: Rectangle, across: number, down: number): Rectangle {
  return between([left, top], [Math.max(right + across, left), Math.max(bottom + down, top)]);
}
