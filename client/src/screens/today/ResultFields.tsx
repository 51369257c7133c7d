import { type Figures, type Result, sumOf } from "../../api/log";
import { useDistanceUnits } from "../../api/profile";
import type { Entries } from "../../lib/form";
import { DistanceField, Field, Segments, TimeField } from "../../ui/fields";

const EFFORTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

const SHORTEST_WORKOUT_S = 180;

type Known = Result & { type: string; sets: Figures[] };

/** "1:05" is an hour and five minutes where 65 seconds cannot be. */
function totalTime(form: Entries, { type, sets }: Known) {
  const seconds = form.seconds("duration_s");
  if (!seconds || !/^0?\d:\d\d$/.test(form.text("duration_s") ?? "")) return seconds;
  const metres = form.metres("distance_m") || sumOf(sets, "distance_m");
  const fastest_m_per_s = type === "ride" ? 25 : 11;
  const least_s = Math.max(metres / fastest_m_per_s, sumOf(sets, "duration_s") / 2);
  return seconds < (least_s || SHORTEST_WORKOUT_S) ? seconds * 60 : seconds;
}

/** Only what was edited: a field that was empty and still is clears nothing. Needs `markTouched`. */
export function readResult(form: Entries, known: Known): Result {
  const edited = form.edited({
    duration_s: totalTime(form, known),
    distance_m: form.metres("distance_m") || null,
    rpe: form.number("rpe"),
    notes: form.text("notes"),
  });
  return Object.fromEntries(
    Object.entries(edited).filter(
      ([name, value]) => (value ?? known[name as keyof Result]) != null,
    ),
  );
}

/** The figures of a whole workout. */
export function ResultFields({
  initial,
  type,
  hint,
}: {
  initial: Result;
  type: string;
  hint?: string;
}) {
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
      {hint && <small>{hint}</small>}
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
