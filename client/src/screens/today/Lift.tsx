import { useEffect, useRef, useState } from "react";
import type { Schema } from "../../api/client";
import { line } from "../../lib/format";
import { Notes } from "../../ui/Screen";
import { useRemaining, useSwapped } from "./advice";
import { SwapExercise } from "./ExercisePicker";
import { type Draft, type Measure, useFigures } from "./figures";
import { LoggedSet } from "./LoggedSet";
import { stepOf } from "./parts";
import { SetForm } from "./SetForm";
import type { PartProps } from "./Steps";
import { Ticks } from "./Ticks";

type Planned = Schema["PlannedSet"];

export function Lift(props: PartProps & { lift: Schema["Prescription"] }) {
  const { part, session } = props;
  const { inWords, doubt } = useFigures();
  const lift = useSwapped(props.lift, session.swaps[part.key], session);
  const { exercise, unit = "kg", sets = [], warmup = [] } = lift;
  const warmed = props.done.filter(({ set_type }) => set_type === "warmup");
  const done = props.done.filter((set) => !warmed.includes(set));
  const { remaining, feedback } = useRemaining(lift, done, session);
  const [adding, setAdding] = useState(false);
  const [next, ...later] = remaining.length || !adding ? remaining : sets.slice(-1);

  // After the last set, the keyboard's focus goes to the button that takes the form's place.
  const section = useRef<HTMLElement>(null);
  const acted = useRef(false);
  useEffect(() => {
    if (acted.current && document.activeElement === document.body) {
      section.current
        ?.querySelector<HTMLElement>(":scope > form [type=submit], :scope > button")
        ?.focus();
    }
    acted.current = false;
  });

  function asSet(planned: Planned, turn: number | string): Draft["set"] {
    const { set_type, weight_kg, weight, reps, distance_m, duration_s } = planned;
    const inPounds = unit === "lb" && weight != null && { weight_lb: weight, weight_unit: unit };
    return {
      exercise,
      set_type,
      weight_kg,
      ...inPounds,
      reps,
      distance_m,
      duration_s,
      step: stepOf(part.key, turn),
    };
  }

  function draftOf(planned: Planned): Draft {
    const amount: Measure = planned.distance_m
      ? "distance"
      : planned.duration_s && !planned.reps
        ? "time"
        : "reps";
    const set = asSet(planned, done.length + 1);
    const draft = {
      name: part.key,
      set,
      measures: ["weight", amount, "rpe"] as const,
      aim: { rpe: planned.rpe },
    };
    const last = done.findLast((each) => each.exercise === exercise);
    if (!last) return draft;
    const { weight_kg, weight_lb, weight_unit } = last;
    const again = { ...set, weight_kg, weight_lb, weight_unit };
    // Where the plan has no load for this set, the last one's stands in.
    const repeats = (adding || set.weight_kg == null) && !doubt(again, draft);
    return { ...draft, set: repeats ? again : set, provenKg: weight_kg };
  }

  const ticks = (done.length ? [] : warmup).map((planned, at) => {
    const set = asSet(planned, `warm-up ${at + 1}`);
    const name = `Warm-up set ${at + 1}`;
    return {
      set,
      name,
      words: (
        <span className="grow">
          <small>{name}</small>
          {inWords(set)}
        </span>
      ),
    };
  });
  const kind = line(
    lift.per_hand && "each hand",
    lift.load === "assisted" && "assistance",
    lift.deload && "deload",
  );
  return (
    <section ref={section} className="block main" aria-label={exercise}>
      <div className="row wrap">
        <h3 className="grow">
          {exercise} {kind && <small>{kind}</small>}
        </h3>
        <SwapExercise
          insteadOf={exercise}
          onPick={(name) => session.swap(part.key, name === props.lift.exercise ? undefined : name)}
        />
      </div>
      {ticks.length + warmed.length > 0 && <Ticks {...{ ticks, session }} done={warmed} />}
      <ol className="sets">
        {done.map((set, at) => (
          <LoggedSet
            key={set.id}
            {...{ set, session }}
            place={`set ${at + 1}`}
            label={set.step && set.exercise !== exercise ? set.exercise : undefined}
          />
        ))}
      </ol>
      {next ? (
        <SetForm
          workoutId={session.workout.id}
          drafts={[draftOf(next)]}
          action={`Log set ${done.length + 1}`}
          onSave={(logged) => {
            acted.current = true;
            session.log(logged, next.rest_s, { planned: next, later });
            setAdding(false);
          }}
        />
      ) : (
        <button
          type="button"
          className="small"
          onClick={() => {
            acted.current = true;
            setAdding(true);
          }}
        >
          Add a set
        </button>
      )}
      {!!next?.plates?.length && !adding && (
        <small>
          Each side: {next.plates.join(" + ")} {lift.plate_unit}
        </small>
      )}
      {later.length > 0 && (
        <small>Then {later.map((each) => inWords(asSet(each, 0))).join(", ")}</small>
      )}
      {feedback && (
        <p className="notice" role="status">
          {feedback}
        </p>
      )}
      {!!lift.reasons?.length && (
        <details>
          <summary>Why this load</summary>
          <Notes items={lift.reasons} />
        </details>
      )}
    </section>
  );
}
