// A workout's steps, each with the key under which its sets are logged.
import type { Schema } from "../../api/client";
import type { DoneSet } from "../../api/log";

const NAME_IN_KEY = 50;

export type KeyedStep = Schema["Step"] & { key: string };

export interface Part {
  key: string;
  block: Schema["Block"];
  steps: KeyedStep[];
  lift?: Schema["Prescription"];
}

/** Keys go by name, not by position, so they hold when a check-in takes other steps out. */
export function partsOf({ blocks, lifts }: Schema["TodaysWorkout"]): Part[] {
  const seen: string[] = [];
  function keyOf(block: Schema["Block"], { exercise }: Schema["Step"]) {
    const name = `${block.part}/${exercise.slice(0, NAME_IN_KEY)}`;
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

/** The log has one type for all that is not work. */
export const easyKind = ({ set_type, step }: DoneSet) =>
  set_type === "warmup" && (step?.startsWith("cooldown/") ? "cool-down" : "warm-up");
