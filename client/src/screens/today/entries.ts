// What has been logged of a workout, by the part of it that each set belongs to.
import type { Schema } from "../../api/client";

/** One tap's worth: a lift's set, or a round of a block. `part` says which lift or block. */
export interface Entry {
  id: string;
  part: string;
  sets: Schema["SetEntry"][];
  /** The lift's sets still to do after this one, once the coach has adjusted them. */
  after?: Schema["PlannedSet"][];
  feedback?: string;
}

export const liftPart = (index: number) => `lift-${index}`;
export const blockPart = (index: number) => `block-${index}`;
export const OTHER_PART = "other";

export const liftsOf = (workout: Schema["TodaysWorkout"]) =>
  workout.lifts.filter((lift) => lift.sets?.length);

/** What one round of a block logs. */
export const roundOf = (block: Schema["Block"]): Schema["SetEntry"][] =>
  block.steps
    .filter((step) => !step.is_lift)
    .map(({ exercise, reps, distance_m, duration_s, load_kg }) => ({
      exercise,
      reps,
      distance_m,
      weight_kg: load_kg,
      // Beside reps or a distance, the time is the plan's estimate and not a result.
      duration_s: reps || distance_m ? null : duration_s,
    }));

/** Places sets that were logged elsewhere, or before the workout changed. */
export function entriesFrom(workout: Schema["TodaysWorkout"], sets: Schema["SetEntry"][]) {
  const entries: Entry[] = [];
  const left = [...sets];
  const isNext = (round: Schema["SetEntry"][]) =>
    round.length > 0 &&
    round.every((set, at) =>
      (["exercise", "reps", "distance_m", "duration_s"] as const).every(
        (name) => (set[name] ?? null) === (left[at]?.[name] ?? null),
      ),
    );
  while (left.length) {
    const lift = liftsOf(workout).findIndex(({ exercise }) => exercise === left[0]?.exercise);
    const block = workout.blocks.findIndex(
      (each, index) =>
        each.part === "main" &&
        isNext(roundOf(each)) &&
        entries.filter(({ part }) => part === blockPart(index)).length < each.rounds,
    );
    const found = workout.blocks[block];
    const part = found ? blockPart(block) : lift >= 0 ? liftPart(lift) : OTHER_PART;
    const size = found ? roundOf(found).length : 1;
    entries.push({ id: `placed-${entries.length}`, part, sets: left.splice(0, size) });
  }
  return entries;
}
