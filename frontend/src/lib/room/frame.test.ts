import fc from "fast-check";
import { expect, test } from "vitest";
import { type Bounds, boundsOf, fitFrame, gridLines } from "./frame";

const room: Bounds = { min: [0, 0], max: [8, 6] };

test("a floor is centred, undistorted and seen with y upwards", () => {
  const frame = fitFrame(room, { width: 1000, height: 320, margin: 10, yUp: true });
  expect(frame.scale).toBe(50);
  expect(frame.toScreen([0, 0])).toEqual([300, 310]);
  expect(frame.toScreen([8, 6])).toEqual([700, 10]);
});

test("a picture's y runs down", () => {
  const frame = fitFrame({ min: [0, 0], max: [1920, 1080] }, { width: 640, height: 360 });
  expect(frame.fromScreen([64, 36])).toEqual([192, 108]);
});

test("a click on a drawn point gives that point back", () => {
  const coordinate = fc.integer({ min: -2000, max: 2000 }).map((centimetres) => centimetres / 100);
  const size = fc.integer({ min: 100, max: 2000 });
  const property = fc.property(coordinate, coordinate, size, size, fc.boolean(), (x, y, width, height, yUp) => {
    const frame = fitFrame({ min: [-3, 1], max: [4, 9] }, { width, height, margin: 20, yUp });
    const [backX, backY] = frame.fromScreen(frame.toScreen([x, y]));
    expect(Math.hypot(backX - x, backY - y)).toBeLessThan(1e-9);
  });
  fc.assert(property, { seed: 1 });
});

test("bounds hold all their points", () => {
  // prettier-ignore
  expect(boundsOf([[1, 5], [-2, 7], [0, 6]])).toEqual({ min: [-2, 5], max: [1, 7] });
});

test("the grid is in whole metres, and thins out where they would crowd", () => {
  expect(gridLines(-1.5, 2, 50)).toEqual([-1, 0, 1, 2]);
  expect(gridLines(-0.5, 12, 6)).toEqual([0, 5, 10]);
});
