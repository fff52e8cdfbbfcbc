// @vitest-environment jsdom
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Playhead } from "./playhead";

let playhead: Playhead;

beforeEach(() => {
  vi.useFakeTimers();
  playhead = new Playhead();
  playhead.setDuration(60);
});

afterEach(() => {
  vi.useRealTimers();
});

test("without video it runs by the wall clock, at the chosen rate", () => {
  playhead.setRate(2);
  playhead.play();
  vi.advanceTimersByTime(4000);
  expect(playhead.state.time).toBeCloseTo(8, 1);
});

test("time spent paused does not count", () => {
  playhead.play();
  vi.advanceTimersByTime(1600);
  playhead.pause();
  vi.advanceTimersByTime(10_000);
  playhead.play();
  vi.advanceTimersByTime(1600);
  expect(playhead.state.time).toBeCloseTo(3.2, 1);
});

test("it waits for a stalled video, and runs on when the footage ends", () => {
  let videoTime: number | null = 5;
  playhead.follow(() => videoTime);
  playhead.play();
  vi.advanceTimersByTime(3200);
  expect(playhead.state.time).toBe(5);
  videoTime = null;
  vi.advanceTimersByTime(1600);
  expect(playhead.state.time).toBeCloseTo(6.6, 1);
});

test("a moment plays from its start, stops at its end, and play goes on from there", () => {
  playhead.playMoment({ start: 10, end: 12 });
  expect(playhead.state).toMatchObject({ time: 10, playing: true });
  vi.advanceTimersByTime(4000);
  expect(playhead.state).toMatchObject({ time: 12, playing: false });
  playhead.play();
  vi.advanceTimersByTime(1600);
  expect(playhead.state.time).toBeCloseTo(13.6, 1);
});

test("seeking away from a moment lets playback pass its end", () => {
  playhead.playMoment({ start: 10, end: 12 });
  playhead.seek(11);
  vi.advanceTimersByTime(4000);
  expect(playhead.state.time).toBeCloseTo(15, 1);
});

test("it stays inside the case, and play at the end starts again", () => {
  playhead.skip(-5);
  expect(playhead.state.time).toBe(0);
  playhead.seek(1000);
  expect(playhead.state.time).toBe(60);
  playhead.play();
  expect(playhead.state).toMatchObject({ time: 0, playing: true });
});
