import type { Result } from "../../api/log";
import { useDistanceUnits } from "../../api/profile";
import type { Entries } from "../../lib/form";
import { DistanceField, Field, Segments, TimeField } from "../../ui/fields";

const EFFORTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** Only what was edited. The form needs `markTouched`. */
export const readResult = (form: Entries): Result =>
  form.edited({
    duration_s: form.seconds("duration_s"),
    distance_m: form.metres("distance_m") || null,
    rpe: form.number("rpe"),
    notes: form.text("notes"),
  });

/** The figures of a whole workout. */
export function ResultFields({ initial, type }: { initial: Result; type: string }) {
  const units = useDistanceUnits();
  const unit = ["row", "skierg", "swim"].includes(type) ? "m" : units;
  return (
    <>
      <div className="pair">
        <TimeField
          label="Total time"
          name="duration_s"
          placeholder="45 or 45:30"
          initial={initial.duration_s}
        />
        <DistanceField key={unit} name="distance_m" unit={unit} initial={initial.distance_m} />
      </div>
      <Segments
        label="Effort (RPE)"
        hint="1 very easy, 10 all out"
        name="rpe"
        initial={initial.rpe}
        options={EFFORTS}
      />
      <Field label="Notes" name="notes" initial={initial.notes} maxLength={2000} />
    </>
  );
}
