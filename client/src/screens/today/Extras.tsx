import { useState } from "react";
import type { DoneSet } from "../../api/log";
import { AddExercise } from "./ExercisePicker";
import { measuresOf, repeated } from "./figures";
import { LoggedSet } from "./LoggedSet";
import { easyKind, stepOf } from "./parts";
import { SetForm } from "./SetForm";
import type { Session } from "./session";

/** What the plan does not hold: added here, told to the coach, or done before the plan changed. */
export function Extras({
  done,
  session,
  stopped,
}: {
  done: DoneSet[];
  session: Session;
  stopped: boolean;
}) {
  const [adding, setAdding] = useState<string>();
  const names = new Set([...done.map(({ exercise }) => exercise), ...(adding ? [adding] : [])]);
  return (
    <>
      {[...names].map((exercise) => {
        const sets = done.filter((set) => set.exercise === exercise);
        const set = {
          ...repeated(sets.at(-1) ?? { exercise }),
          step: stepOf("added", sets.length + 1),
        };
        return (
          <section key={exercise} className="block main" aria-label={exercise}>
            <h3>{exercise}</h3>
            <ol className="sets">
              {sets.map((each, at) => (
                <LoggedSet
                  key={each.id}
                  set={each}
                  place={`set ${at + 1}`}
                  label={easyKind(each) || undefined}
                  session={session}
                />
              ))}
            </ol>
            {stopped ? null : adding === exercise ? (
              <SetForm
                workoutId={session.workout.id}
                drafts={[{ name: exercise, set, measures: measuresOf(set) }]}
                action={`Log set ${sets.length + 1}`}
                onSave={(logged) => session.log(logged)}
              >
                <button type="button" onClick={() => setAdding(undefined)}>
                  {sets.length ? "Done" : "Cancel"}
                </button>
              </SetForm>
            ) : (
              <button type="button" className="small" onClick={() => setAdding(exercise)}>
                Add a set
              </button>
            )}
          </section>
        );
      })}
      {!stopped && <AddExercise onPick={setAdding} />}
    </>
  );
}
