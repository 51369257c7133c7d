import type { Schema } from "../../api/client";
import { useToday } from "../../api/profile";
import { longDay } from "../../lib/dates";
import { submitted } from "../../lib/form";
import { line, minutes } from "../../lib/format";
import { Block } from "../../ui/Blocks";
import { Field, NumberField } from "../../ui/fields";
import { Failure } from "../../ui/Loaded";
import { Sheet } from "../../ui/Sheet";
import { usePlanChange } from "./Changes";

export function WorkoutSheet({
  workout,
  onClose,
}: {
  workout: Schema["PlannedWorkout"];
  onClose: () => void;
}) {
  const today = useToday();
  const { mutate, isPending, error } = usePlanChange(onClose);
  const workout_id = workout.id;
  return (
    <Sheet title={workout.title} onClose={onClose}>
      <div>
        <p className="eyebrow">{line(longDay(workout.date), minutes(workout.duration_s))}</p>
        <p className="muted">{workout.purpose}</p>
      </div>
      {workout.status !== "done" && workout.type !== "race" && (
        <details>
          <summary>Move, shorten or skip</summary>
          <div className="stack">
            <form
              className="inline"
              onSubmit={submitted((form) =>
                mutate({ type: "move", workout_id, to_date: form.text("to") }),
              )}
            >
              <Field label="Move to" name="to" type="date" min={today} required />
              <button type="submit" disabled={isPending}>
                Move
              </button>
            </form>
            <form
              className="inline"
              onSubmit={submitted((form) =>
                mutate({ type: "shorten", workout_id, minutes: form.number("minutes") }),
              )}
            >
              <NumberField
                whole
                min={1}
                max={600}
                label="Shorten to (minutes)"
                name="minutes"
                required
              />
              <button type="submit" disabled={isPending}>
                Shorten
              </button>
            </form>
            <Failure error={error} />
            <button
              type="button"
              disabled={isPending}
              onClick={() => mutate({ type: "skip", workout_id })}
            >
              Skip this workout
            </button>
          </div>
        </details>
      )}
      {workout.blocks.map((block, index) => (
        <Block key={index} block={block} />
      ))}
    </Sheet>
  );
}
