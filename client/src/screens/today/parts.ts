// A workout's steps, each with the key under which its sets are logged.
import type { Schema } from "../../api/client";
import { type DoneSet, sumOf } from "../../api/log";

const TITLE_IN_KEY = 20;
const NAME_IN_KEY = 35;

export type KeyedStep = Schema["Step"] & { key: string };

export interface Part {
  key: string;
  block: Schema["Block"];
  steps: KeyedStep[];
  lift?: Schema["Prescription"];
}

/**
 * Keys go by name, not by position, so they hold when a check-in takes other steps out. The block's
 * title tells intervals from the easy run that replaces them.
 */
export function partsOf({ blocks, lifts }: Schema["TodaysWorkout"]): Part[] {
  const seen: string[] = [];
  function keyOf(block: Schema["Block"], { exercise }: Schema["Step"]) {
    const title = block.title.slice(0, TITLE_IN_KEY);
    const name = `${block.part}/${title}/${exercise.slice(0, NAME_IN_KEY)}`;
    seen.push(name);
    return `${name}/${seen.filter((each) => each === name).length}`;
  }
  const waiting = lifts.filter((lift) => lift.sets?.length);
  function liftOf({ steps: [step] }: Schema["Block"]) {
    if (!step?.is_lift) return undefined;
    const at = waiting.findIndex((lift) =>
      [lift.exercise, lift.substituted_for].includes(step.exercise),
    );
    // The catalogue may spell it otherwise, and the lifts come in the order of their blocks.
    return waiting.splice(Math.max(at, 0), 1)[0];
  }
  const parts = blocks.map((block): Part => {
    const steps = block.steps.map((step) => ({ ...step, key: keyOf(block, step) }));
    return { key: steps[0]?.key ?? block.title, block, steps, lift: liftOf(block) };
  });
  // A lift lists its own warm-up sets.
  const isRamp = ({ block, steps }: Part, next?: Part) =>
    block.part === "warmup" &&
    next?.lift?.warmup?.length &&
    steps.every(({ exercise }) => exercise === next.steps[0]?.exercise);
  return parts.filter((part, at) => !isRamp(part, parts[at + 1]));
}

/** A set's `step`: the step's key, then the round or the set. */
export const stepOf = (key: string, turn: number | string) => `${key}#${turn}`;
export const keyIn = ({ step }: DoneSet) => step?.slice(0, step.lastIndexOf("#"));
export const roundIn = ({ step }: DoneSet) => Number(step?.split("#").at(-1));

/** A set told to the coach has no step, and joins the lift that it names. */
export function partFor(set: DoneSet, parts: Part[]) {
  return parts.find(({ steps, lift }) =>
    set.step
      ? steps.some(({ key }) => key === keyIn(set))
      : lift && lift.exercise_key === set.exercise_key,
  );
}

/** Metres, where the plan's paces add to what was logged. With no work logged, it went as planned. */
export function estimatedDistance(
  workout: Schema["TodaysWorkout"],
  sets: DoneSet[],
  swaps: Record<string, string | null | undefined>,
) {
  const asPlanned = sets.every(({ set_type }) => set_type === "warmup");
  let metres = 0;
  for (const { block, steps } of partsOf(workout)) {
    for (const { key, pace_s_per_km, distance_m, duration_s } of steps) {
      if (!pace_s_per_km || swaps[key] !== undefined) continue;
      const covered = (seconds: number) => (1000 * seconds) / pace_s_per_km;
      const timed = sets.filter((set) => keyIn(set) === key && !set.distance_m);
      metres += asPlanned
        ? block.rounds * (distance_m ?? covered(duration_s))
        : covered(sumOf(timed, "duration_s"));
    }
  }
  return metres && Math.round((metres + (asPlanned ? 0 : sumOf(sets, "distance_m"))) / 100) * 100;
}

/** The log has one type for all that is not work. */
export const easyKind = ({ set_type, step }: DoneSet) =>
  set_type === "warmup" && (step?.startsWith("cooldown/") ? "cool-down" : "warm-up");
