import type { Schema } from "../../api/client";
import { Step } from "../../ui/Blocks";

type WrittenStep = Schema["Step"] & { sets?: number; circuit?: string };

/** A `data-workout` card. A model leaves the workout's details to it. */
export interface WrittenWorkout {
  warmup?: string;
  main?: WrittenStep[];
  cooldown?: string;
  cues?: string[];
}

export function WorkoutOutline({
  workout: { warmup, main = [], cooldown, cues = [] },
}: {
  workout: WrittenWorkout;
}) {
  return (
    <div className="block main">
      {warmup && <small>Warm-up: {warmup}</small>}
      {byCircuit(main).map((steps, index) => (
        <Rounds key={index} steps={steps} />
      ))}
      {cooldown && <small>Cool-down: {cooldown}</small>}
      {cues.length > 0 && <small>Cues: {cues.join(" · ")}</small>}
    </div>
  );
}

function Rounds({ steps }: { steps: WrittenStep[] }) {
  const rounds = Math.max(...steps.map(({ sets = 1 }) => sets));
  const inTurn = rounds > 1 && steps.length > 1;
  const times = rounds > 1 && !inTurn ? `${rounds} × ` : "";
  return (
    <div className={inTurn ? "circuit" : undefined}>
      {inTurn && <p>{rounds} rounds of</p>}
      <ul>
        {steps.map((step, index) => (
          <Step key={index} step={step} name={times + step.exercise} />
        ))}
      </ul>
    </div>
  );
}

function byCircuit(steps: WrittenStep[]) {
  const groups: WrittenStep[][] = [];
  for (const step of steps) {
    const last = groups.at(-1);
    if (step.circuit && step.circuit === last?.[0]?.circuit) last.push(step);
    else groups.push([step]);
  }
  return groups;
}
