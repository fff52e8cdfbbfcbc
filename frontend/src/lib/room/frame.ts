/** Metres on the floor, or pixels of a camera's picture. */
export type Point = [x: number, y: number];

export interface Bounds {
  min: Point;
  max: Point;
}

/** Where a floor or a picture lies on the screen. */
export interface Frame {
  bounds: Bounds;
  /** CSS pixels for each metre, or for each pixel of the picture. */
  scale: number;
  toScreen: (point: readonly number[]) => Point;
  fromScreen: (point: Point) => Point;
}

interface Fitting {
  width: number;
  height: number;
  margin?: number;
  /** A floor is seen from above, with y upwards. A picture's y runs down. */
  yUp?: boolean;
}

/** The largest undistorted view of `bounds` in the middle of a box. */
export function fitFrame(bounds: Bounds, { width, height, margin = 0, yUp = false }: Fitting): Frame {
  const { min, max } = bounds;
  const scale = Math.max(
    Math.min((width - 2 * margin) / (max[0] - min[0]), (height - 2 * margin) / (max[1] - min[1])),
    1e-6,
  );
  const [middleX, middleY] = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
  const down = yUp ? -scale : scale;
  return {
    bounds,
    scale,
    toScreen: ([x = 0, y = 0]) => [width / 2 + (x - middleX) * scale, height / 2 + (y - middleY) * down],
    fromScreen: ([x, y]) => [middleX + (x - width / 2) / scale, middleY + (y - height / 2) / down],
  };
}

export function boundsOf(points: readonly (readonly number[])[]): Bounds {
  const [xs, ys] = [points.map(([x = 0]) => x), points.map(([, y = 0]) => y)];
  return { min: [Math.min(...xs), Math.min(...ys)], max: [Math.max(...xs), Math.max(...ys)] };
}

export function middleOf({ min, max }: Bounds): Point {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
}

/** The value of an SVG `points` attribute. */
export function outline(points: readonly (readonly number[])[], frame: Frame): string {
  return points.map((point) => frame.toScreen(point).join()).join(" ");
}

const GRID_STEPS = [1, 2, 5, 10, 20, 50, 100]; // metres
const CLOSEST_LINES = 24; // pixels

/** The round numbers of metres from `low` to `high` at which the plan has a line. */
export function gridLines(low: number, high: number, scale: number): number[] {
  const step = GRID_STEPS.find((metres) => metres * scale >= CLOSEST_LINES);
  if (!step) return [];
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step + 0);
}
