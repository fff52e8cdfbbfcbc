/** How times, sizes and counts are written on screen. */

const pad = (value: number) => String(value).padStart(2, "0");

/** A place on the case clock: 1:05, 1:05.3 or 1:02:05. It is cut, not rounded, as a clock is. */
export function formatClock(seconds: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const ticks = Math.floor(Math.abs(seconds) * scale + 1e-6);
  const whole = Math.floor(ticks / scale);
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  const sign = seconds < 0 && ticks > 0 ? "-" : "";
  const head = hours > 0 ? `${hours}:${pad(minutes)}` : String(minutes);
  const fraction = decimals > 0 ? `.${String(ticks % scale).padStart(decimals, "0")}` : "";
  return `${sign}${head}:${pad(whole % 60)}${fraction}`;
}

/** Seconds from "65", "1:05", "1:05.3" or "1:02:05"; null for anything else. */
export function parseClock(text: string): number | null {
  const clock = text.trim();
  if (!/^\d+(:[0-5]?\d){0,2}(\.\d+)?$/.test(clock)) return null;
  return clock.split(":").reduce((total, part) => total * 60 + Number(part), 0);
}

/** A length of time: 9.1 s, 2 min 5 s or 1 h 12 min. */
export function formatDuration(seconds: number): string {
  if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  const minutes = Math.round(whole / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatPercent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${(bytes / 1000 ** power).toFixed(power > 1 ? 1 : 0)} ${units[power]}`;
}

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A calendar date such as 2026-03-01, which is the same day in every time zone. */
export function formatDate(date: string): string {
  return day.format(new Date(date));
}

export function formatTimestamp(timestamp: string): string {
  return moment.format(new Date(timestamp));
}

export function formatCount(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? one : many}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A hand as the API names it: left, right, or single for a lone instrument. */
export function formatSide(side: string): string {
  return side === "single" ? "Instrument" : capitalize(side);
}

/** A reader's message without its hints for the command line, such as "(--units)". */
export function withoutOptions(message: string): string {
  return message.replaceAll(/ \(--[^)]*\)/g, "");
}
