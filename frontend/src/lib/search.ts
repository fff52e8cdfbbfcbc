/** The first index below `length` at which `reached` holds, or `length`. Once true, it must stay true. */
export function firstIndex(length: number, reached: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the span that holds `time`, or else of the next one. They are in order, without overlaps. */
export function firstEndingAfter(spans: { end: number }[], time: number): number {
  return firstIndex(spans.length, (index) => spans[index]!.end > time);
}

/** The index of the time that is nearest to `wanted`, among `length` times in order; -1 where there are none. */
export function nearestIndex(length: number, timeAt: (index: number) => number, wanted: number): number {
  const after = firstIndex(length, (index) => timeAt(index) >= wanted);
  if (after === length) return length - 1;
  return after > 0 && wanted - timeAt(after - 1) <= timeAt(after) - wanted ? after - 1 : after;
}
