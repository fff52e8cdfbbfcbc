import fc from "fast-check";
import { expect, test } from "vitest";
import { Viewport } from "./viewport";

function viewOf(duration: number): Viewport {
  const viewport = new Viewport();
  viewport.setDuration(duration);
  return viewport;
}

test("zooming keeps the time under the pointer in place", () => {
  const viewport = viewOf(100);
  viewport.zoom(4, 20);
  expect(viewport.state).toMatchObject({ start: 15, end: 40 });
});

test("a late part widens a view of everything but not a zoomed one", () => {
  const viewport = viewOf(100);
  viewport.setDuration(200);
  expect(viewport.state).toMatchObject({ start: 0, end: 200 });
  viewport.show({ start: 10, end: 30 });
  viewport.setDuration(300);
  expect(viewport.state).toMatchObject({ start: 10, end: 30 });
});

test("no zoom or pan leaves the case or empties the view", () => {
  const move = fc.record({
    factor: fc.double({ min: 0.01, max: 100, noNaN: true }),
    anchor: fc.nat(14_400),
    pan: fc.integer({ min: -20_000, max: 20_000 }),
  });
  fc.assert(
    fc.property(fc.array(move), (moves) => {
      const viewport = viewOf(14_400);
      for (const { factor, anchor, pan } of moves) {
        viewport.zoom(factor, anchor);
        viewport.pan(pan);
      }
      expect(viewport.state.start).toBeGreaterThanOrEqual(0);
      expect(viewport.state.end).toBeLessThan(14_400.001);
      expect(viewport.length).toBeGreaterThan(0.999);
    }),
  );
});

test("a case that starts before 0 is shown from there", () => {
  const viewport = new Viewport();
  viewport.setDuration(100, -20);
  expect([viewport.state.start, viewport.length, viewport.zoomed]).toEqual([-20, 120, false]);
  viewport.zoom(4, 50);
  viewport.pan(-1000);
  expect([viewport.state.start, viewport.state.end]).toEqual([-20, 10]);
});
