const PASSES = 5; // which spread a point over about the width of a person
const FAINTEST = 1 / 400; // of the most time in any cell

/** Shares each cell's time with its neighbours along the rows, and swaps rows and columns. None is lost at a wall. */
function spreadAndTurn(rows: number[][]): number[][] {
  return (rows[0] ?? []).map((_, x) =>
    rows.map((row) => ((row[x - 1] ?? row[x]!) + 2 * row[x]! + (row[x + 1] ?? row[x]!)) / 4),
  );
}

/** From 0 to 1 for each cell. The scale is logarithmic, so that the places at the table do not hide the walkways. */
export function shadesOf(seconds: number[][]): number[][] {
  let spread = seconds;
  for (let pass = 0; pass < 2 * PASSES; pass++) spread = spreadAndTurn(spread);
  const most = Math.max(...spread.map((row) => Math.max(...row))) || 1;
  return spread.map((row) => row.map((value) => Math.log1p(value / most / FAINTEST) / Math.log1p(1 / FAINTEST)));
}
