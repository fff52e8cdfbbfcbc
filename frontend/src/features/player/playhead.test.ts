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

const KEY_MOMENTS = [
  { start: 10, end: 12 },
  { start: 30, end: 33 },
];

test("with only some stretches to play, it jumps from each to the next and stops after the last", () => {
  const shown: number[] = [];
  playhead.playOnly(KEY_MOMENTS);
  playhead.subscribe(() => shown.push(playhead.state.time));
  playhead.play();
  vi.advanceTimersByTime(3200);
  expect(playhead.state.time).toBeCloseTo(31.2, 1);
  vi.advanceTimersByTime(3200);
  expect(playhead.state).toMatchObject({ time: 33, playing: false, seeks: 2 });
  expect(shown.filter((time) => !KEY_MOMENTS.some(({ start, end }) => start <= time && time <= end))).toEqual([]);
  playhead.play();
  expect(playhead.state).toMatchObject({ time: 10, playing: true });
});

test("a paused playhead may stand between the stretches, and one that is sent past the last stays there", () => {
  playhead.playOnly(KEY_MOMENTS);
  playhead.seek(20);
  vi.advanceTimersByTime(160);
  expect(playhead.state.time).toBe(20);
  playhead.play();
  expect(playhead.state.time).toBe(30);
  playhead.seek(50);
  vi.advanceTimersByTime(160);
  expect(playhead.state).toMatchObject({ time: 50, playing: false });
});

test("a moment plays whole, even where the stretches leave it out", () => {
  playhead.playOnly(KEY_MOMENTS);
  playhead.playMoment({ start: 40, end: 44 });
  vi.advanceTimersByTime(3200);
  expect(playhead.state.time).toBeCloseTo(43.2, 1);
});

test("the playhead stays between the case's earliest time and its end", () => {
  const early = new Playhead(-50);
  early.setDuration(100, -20);
  expect(early.state.time).toBe(-20);
  early.setDuration(100);
  expect(early.state.time).toBe(0);
});
