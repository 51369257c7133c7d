// A PUT replaces a whole workout, which a chat or another device may have changed meanwhile.
import type { Schema } from "./client";

type Sets = Schema["SetEntry"][];
type Saved = Schema["LoggedWorkout"];

/** What this device knew of a workout's sets before the change that it is sending. */
export interface Known {
  base: Sets;
  /** Added by a PUT that got no reply, and so may or may not be saved. */
  unsure?: Sets;
}

const FIGURES = ["weight_kg", "weight_lb", "reps", "distance_m", "duration_s", "rpe"] as const;

// The server gives a weight in both units, where a typed set has one.
const isSame = (a: Sets[number], b: Sets[number]) =>
  a.exercise === b.exercise &&
  FIGURES.every(
    (name) =>
      a[name] === undefined ||
      b[name] === undefined ||
      Math.abs(Number(a[name]) - Number(b[name])) < 0.01,
  );

/** Takes away one set for each that is given. */
export function without(sets: Sets, taken: Sets): Sets {
  const left = [...sets];
  for (const set of taken) {
    const at = left.findIndex((each) => isSame(set, each));
    if (at >= 0) left.splice(at, 1);
  }
  return left;
}

export const hasResult = (workout: Partial<Record<keyof Saved, unknown>>) =>
  !!(workout.duration_s || workout.distance_m || workout.rpe || workout.notes);

/** The saved workout with this device's changes, or null if nothing is left of it. */
export function merged(own: Schema["WorkoutEntry"], { base, unsure }: Known, saved: Saved | null) {
  const logged = saved?.completed ? saved : null;
  const others = without(logged?.sets ?? [], [...base, ...(unsure ?? [])]);
  const removedElsewhere = logged && !unsure ? without(base, logged.sets) : [];
  const workout = {
    ...logged,
    ...own,
    started_at: logged?.started_at ?? own.started_at,
    sets: [...others, ...without(own.sets ?? [], removedElsewhere)],
  };
  // Completed from the first set, so that the sets count even if Finish is never tapped.
  const completed = workout.sets.length > 0 || hasResult(workout);
  // A workout written in a chat was in the log before its first set, and stays there.
  return completed || own.prescribed?.source === "coach" ? { ...workout, completed } : null;
}
