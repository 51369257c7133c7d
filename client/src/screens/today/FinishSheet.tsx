import type { Schema } from "../../api/client";
import { type Entries, markTouched, submitted } from "../../lib/form";
import { Field, NumberField, Segments, Submit } from "../../ui/fields";
import { Sheet } from "../../ui/Sheet";
import type { SessionControls } from "./session-controls";

const EFFORTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export function FinishSheet(props: {
  workout: Schema["TodaysWorkout"];
  session: SessionControls;
  onClose: () => void;
}) {
  const { workout, session } = props;
  const { duration_s, distance_m, rpe, notes } = session.result ?? {};
  function finish(form: Entries) {
    const time = { duration_s: Math.round((form.number("duration_s") ?? 0) * 60) };
    session.finish({
      ...(duration_s ? form.edited(time) : time),
      ...form.edited({
        distance_m: Math.round((form.number("distance_m") ?? 0) * 1000) || null,
        rpe: form.number("rpe"),
        notes: form.text("notes"),
      }),
    });
  }
  return (
    <Sheet title="How did it go?" onClose={props.onClose}>
      <form className="stack" onChange={markTouched} onSubmit={submitted(finish)}>
        <div className="pair">
          <NumberField
            min={1}
            max={1440}
            label="Minutes"
            name="duration_s"
            required
            initial={Math.round((duration_s ?? workout.duration_s) / 60)}
          />
          <NumberField
            max={300}
            label="Distance (km)"
            name="distance_m"
            initial={distance_m && distance_m / 1000}
          />
        </div>
        <Segments
          label="Effort (RPE)"
          hint="1 very easy, 10 all out"
          name="rpe"
          initial={rpe}
          options={EFFORTS}
        />
        <Field label="Notes" name="notes" initial={notes} maxLength={500} />
        <Submit>Save workout</Submit>
      </form>
    </Sheet>
  );
}
