// The server's copies of recent workouts, kept on the device and shared by its tabs.
import { readStored, useStored, writeStored } from "../lib/stored";
import { allPages, api, type Schema } from "./client";
import { isSignedIn } from "./supabase";

const COPIES = "workout-copies";

type Saved = Schema["LoggedWorkout"];
type Copies = Record<string, Saved>;

const read = (userId: string) => readStored<Copies>(userId, COPIES) ?? {};

export const useCopies = () => useStored<Copies>(COPIES)[0] ?? {};

/** Replies can arrive out of order, so the higher version stands. */
export function keepCopy(userId: string, workout: Saved) {
  const all = read(userId);
  if (!isSignedIn(userId) || (all[workout.id]?.version ?? 0) > workout.version) return;
  writeStored(userId, COPIES, { ...all, [workout.id]: workout });
}

export function dropCopy(userId: string, id: string) {
  const { [id]: dropped, ...others } = read(userId);
  if (dropped) writeStored(userId, COPIES, others);
}

export const isUnfinished = (workout: { completed: boolean; sets: { step?: string | null }[] }) =>
  !workout.completed && workout.sets.some(({ step }) => step);

const list = (query: { from?: string; to: string; completed?: boolean }) =>
  allPages(({ params }) =>
    api.GET("/v1/workouts", { params: { query: { ...params.query, ...query } } }),
  );

/** Keeps these days' workouts and older unfinished ones, and what was written while it asked. */
export async function refreshCopies(userId: string, from: string, to: string) {
  const before = read(userId);
  const [recent, open] = await Promise.all([
    list({ from, to }),
    list({ to: from, completed: false }),
  ]);
  const found = [...recent, ...open.filter(isUnfinished)];
  const now = read(userId);
  for (const { id, version } of Object.values(before)) {
    if (now[id]?.version === version && !found.some((each) => each.id === id)) dropCopy(userId, id);
  }
  for (const each of found) if (now[each.id] || !before[each.id]) keepCopy(userId, each);
  return null;
}
