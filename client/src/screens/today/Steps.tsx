// The blocks that are not lifts: warm-ups, intervals, circuits and whole races.
import { useState } from "react";
import type { Schema } from "../../api/client";
import type { DoneSet } from "../../api/log";
import { line, span } from "../../lib/format";
import { Step } from "../../ui/Blocks";
import { SwapExercise } from "./ExercisePicker";
import { coversGround, type Draft, type Measure, useFigures } from "./figures";
import { LoggedSet } from "./LoggedSet";
import { type KeyedStep, keyIn, type Part, roundIn, stepOf } from "./parts";
import { SetForm } from "./SetForm";
import type { Session } from "./session";
import { Ticks } from "./Ticks";

/** A longer round, such as a race, is logged a step at a time. */
const MOST_STEPS_AT_ONCE = 5;

export interface PartProps {
  part: Part;
  done: DoneSet[];
  session: Session;
}

/** Beside reps or a distance, the plan's time is an estimate and not a result. */
function asPlanned(step: KeyedStep, round: number): Draft["set"] {
  const { exercise, reps, distance_m, load_kg } = step;
  const duration_s = reps || distance_m ? null : step.duration_s;
  return {
    exercise,
    reps,
    distance_m,
    duration_s,
    weight_kg: load_kg,
    step: stepOf(step.key, round),
  };
}

function Heading({ block }: Pick<Part, "block">) {
  const repeats =
    block.rounds > 1 &&
    line(`${block.rounds} rounds`, block.rest_s && `${span(block.rest_s)} rest`);
  return (
    <div className="row wrap">
      <h3 className="grow">{block.title}</h3>
      <small>{repeats || span(block.duration_s)}</small>
    </div>
  );
}

/** A step that has its block's name does not repeat it. */
function StepWords({ step, block }: { step: KeyedStep; block: Schema["Block"] }) {
  return (
    <ul className="grow">
      <Step step={step} name={step.exercise === block.title ? "" : step.exercise} />
    </ul>
  );
}

export function Easy({ part: { block, steps }, done, session }: PartProps) {
  const ticks = steps.map((step) => ({
    set: asPlanned(step, 1),
    name: step.exercise,
    words: <StepWords step={step} block={block} />,
  }));
  return (
    <section className={`block ${block.part}`} aria-label={block.title}>
      <Heading block={block} />
      <Ticks {...{ ticks, done, session }} />
    </section>
  );
}

export function Rounds({ part: { block, steps }, done, session }: PartProps) {
  const { doubt } = useFigures();
  const [adding, setAdding] = useState(false);
  const kept = steps.filter(({ key }) => session.swaps[key] !== null);
  const stepwise = steps.length > MOST_STEPS_AT_ONCE;
  const missing = (round: number) =>
    kept.filter(({ key }) => !done.some(({ step }) => step === stepOf(key, round)));
  // A step taken out of an earlier round stays out: the form does not go back for it.
  const reached = Math.max(1, ...done.map(roundIn));
  const round = missing(reached).length ? reached : reached + 1;
  const due = round <= block.rounds || adding ? missing(round) : [];
  const now = stepwise ? due.slice(0, 1) : due;

  function draftOf(step: KeyedStep) {
    const swapped = session.swaps[step.key];
    const set = {
      ...asPlanned(step, round),
      ...(swapped && { exercise: swapped, weight_kg: null }),
    };
    const measures: (Measure | false)[] = [
      !!(swapped || step.load_kg || step.reps) && "weight",
      !!(swapped || step.reps) && "reps",
      !!(swapped || step.distance_m || (!step.reps && coversGround(step.exercise))) && "distance",
      "time",
    ];
    const draft = { name: step.key, set, measures: measures.filter((each) => !!each), aim: step };
    // The sled stays loaded as it was in the last round, unless that load looks like a slip.
    const last = done.findLast(
      (each) => keyIn(each) === step.key && each.exercise === set.exercise,
    );
    const { weight_kg, weight_lb, weight_unit } = last ?? {};
    const loaded = { ...set, weight_kg, weight_lb, weight_unit };
    const heading = (
      <div className="row wrap">
        {swapped ? (
          <span className="grow">{swapped}</span>
        ) : (
          <StepWords step={step} block={block} />
        )}
        <SwapExercise
          insteadOf={set.exercise}
          onPick={(exercise) => session.swap(step.key, exercise)}
          onSkip={() => session.swap(step.key, null)}
        />
      </div>
    );
    return { ...draft, heading, set: last && !doubt(loaded, draft) ? loaded : set };
  }

  function log(sets: Draft["set"][]) {
    const between = round < block.rounds ? block.rest_s : 0;
    session.log(sets, due.length > now.length ? now.at(-1)?.rest_s : between);
    if (due.length === now.length) setAdding(false);
  }

  const counted = block.rounds > 1 || round > 1;
  const ofAll = round <= block.rounds ? ` of ${block.rounds}` : "";
  const action = stepwise
    ? `Log ${now[0]?.exercise}`
    : counted
      ? `Log round ${round}${ofAll}`
      : "Log as done";
  return (
    <section className="block main" aria-label={block.title}>
      <Heading block={block} />
      <ol className="sets">
        {done.map((set) => {
          const place = `round ${roundIn(set)}`;
          const label = line(block.rounds > 1 && `Round ${roundIn(set)}`, set.exercise);
          return <LoggedSet key={set.id} {...{ set, place, label, session }} />;
        })}
      </ol>
      {now.length > 0 && (
        <SetForm
          workoutId={session.workout.id}
          drafts={now.map(draftOf)}
          action={action}
          onSave={log}
        />
      )}
      {due.length > now.length && (
        <ul>
          {due.slice(now.length).map((step) => (
            <Step key={step.key} step={step} name={step.exercise} />
          ))}
        </ul>
      )}
      <div className="actions">
        {!now.length && kept.length > 0 && (
          <button type="button" className="small" onClick={() => setAdding(true)}>
            Add a round
          </button>
        )}
        {steps
          .filter((step) => !kept.includes(step))
          .map(({ key, exercise }) => (
            <button
              key={key}
              type="button"
              className="small"
              onClick={() => session.swap(key, undefined)}
            >
              Put back {exercise}
            </button>
          ))}
      </div>
    </section>
  );
}
