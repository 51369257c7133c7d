import type { Schema } from "../../api/client";
import { useProfile } from "../../api/profile";
import { type Entries, markTouched, submitted } from "../../lib/form";
import { rounded } from "../../lib/format";
import { BODY_AREAS } from "../../lib/vocabulary";
import { Chips, NumberField, Segments, Select, Submit, TimeField, Toggle } from "../../ui/fields";

export type Answers = Omit<Schema["CheckIn"], "date">;

const FIVE = [1, 2, 3, 4, 5];
const SCALES = [
  ["sleep_quality", "Sleep quality", "1 poor, 5 great"],
  ["mood", "Mood", "1 poor, 5 great"],
  ["fatigue", "Fatigue", "1 none, 5 severe"],
  ["soreness", "Soreness", "1 none, 5 severe"],
  ["stress", "Stress", "1 none, 5 severe"],
] as const;
const NUMBERS = ["hrv_ms", "resting_hr", ...SCALES.map(([name]) => name)];
const PHASES = ["menstrual", "follicular", "ovulation", "luteal"];

const hoursIn = (seconds: number | null) => seconds && rounded(seconds / 3600, 2);

export function CheckInForm({
  initial,
  onSave,
}: {
  initial: Answers;
  onSave: (answers: Answers) => void;
}) {
  const { cycle_tracking } = useProfile();
  const save = (form: Entries) =>
    onSave(
      form.edited({
        ...Object.fromEntries(NUMBERS.map((name) => [name, form.number(name)])),
        sleep_hours: hoursIn(form.seconds("sleep_hours")),
        pain: form.list("pain", initial.pain),
        ill: form.has("ill"),
        cycle_phase: form.text<NonNullable<Answers["cycle_phase"]>>("cycle_phase"),
        cycle_symptoms: form.number("cycle_symptoms"),
      }),
    );
  return (
    <form className="stack close" onChange={markTouched} onSubmit={submitted(save)}>
      <div className="trio">
        <TimeField
          label="Hours of sleep"
          name="sleep_hours"
          unit="h"
          min={0}
          placeholder="7:30"
          initial={initial.sleep_hours == null ? null : initial.sleep_hours * 3600}
        />
        <NumberField label="HRV (ms)" name="hrv_ms" min={1} max={500} initial={initial.hrv_ms} />
        <NumberField
          label="Resting pulse"
          name="resting_hr"
          min={20}
          max={150}
          initial={initial.resting_hr}
        />
      </div>
      <Toggle label="I feel ill" name="ill" defaultChecked={initial.ill} />
      {SCALES.map(([name, label, hint]) => (
        <Segments key={name} {...{ name, label, hint }} options={FIVE} initial={initial[name]} />
      ))}
      <Chips label="Pain anywhere?" name="pain" options={BODY_AREAS} chosen={initial.pain} />
      {cycle_tracking && (
        <>
          <Select
            label="Cycle phase"
            name="cycle_phase"
            options={PHASES}
            initial={initial.cycle_phase}
          />
          <Segments
            label="Cycle symptoms"
            hint="1 none, 5 severe"
            name="cycle_symptoms"
            options={FIVE}
            initial={Number(initial.cycle_symptoms)}
          />
        </>
      )}
      <Submit>Save check-in</Submit>
    </form>
  );
}
