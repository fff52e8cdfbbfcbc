import type { Layout } from "@/lib/api/schema";

export type Role = NonNullable<Layout["columns"]>[number];

const TIMES: Record<string, string> = {
  time: "Time (s or date)",
  time_ms: "Time (ms)",
  time_us: "Time (µs)",
  time_ns: "Time (ns)",
};

function describe(role: string): { group: string; label: string } {
  if (role in TIMES) return { group: "Time", label: TIMES[role]! };
  const [, side, channel = role] = /^(left|right)_(.+)$/.exec(role) ?? [];
  const what = /^q[wxyz]$/.test(channel)
    ? `quaternion ${channel[1]}`
    : channel.replace(/^r(\d)(\d)$/, "rotation $1,$2");
  const hand = { left: "Left", right: "Right" }[side ?? ""];
  return hand
    ? { group: `${hand} instrument`, label: `${hand} ${what}` }
    : { group: "A single instrument", label: what };
}

/** The API's column roles as the grouped options of a select. */
export function roleOptions(roles: string[]) {
  const described = roles.filter((role) => role !== "skip").map((value) => ({ value, ...describe(value) }));
  const groups = [...new Set(described.map(({ group }) => group))].map((name) => ({
    group: name,
    items: described.filter(({ group }) => group === name).map(({ value, label }) => ({ value, label })),
  }));
  return [{ value: "skip", label: "Skip" }, ...groups];
}

const RUNS = ["x y z", "qw qx qy qz", "r11 r12 r13 r21 r22 r23 r31 r32 r33"].map((run) => run.split(" "));

/** Gives a column its role. The first of a run, such as x, also names the skipped columns that follow it. */
export function assign(columns: Role[], index: number, role: Role): Role[] {
  const [, side = "", channel] = /^(left_|right_)?(.+)$/.exec(role) ?? [];
  const followers = (RUNS.find((run) => run[0] === channel)?.slice(1) ?? []).map((name) => (side + name) as Role);
  const areFree = followers.every((name, step) => columns[index + 1 + step] === "skip" && !columns.includes(name));
  const run = areFree ? [role, ...followers] : [role];
  return columns.toSpliced(index, run.length, ...run);
}

export function hasTime(columns: Role[]): boolean {
  return columns.some((role) => role in TIMES);
}
