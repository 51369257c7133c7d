import { type ChangeEvent, useState } from "react";
import type { Schema } from "../../api/client";
import { submitted } from "../../lib/form";
import { NumberField } from "../../ui/fields";

const MEASURES = {
  reps: { label: "Reps", max: 1000, whole: true },
  distance_m: { label: "Metres", max: 100_000 },
  duration_s: { label: "Seconds", max: 86_400, whole: true },
};

export type Measure = keyof typeof MEASURES;
export type Typed = Record<"weight" | "amount" | "rpe", number | null>;

export const measureOf = (set: Schema["PlannedSet"]): Measure =>
  set.distance_m ? "distance_m" : set.duration_s && !set.reps ? "duration_s" : "reps";

/** The next set. Its fields follow the plan, except where the athlete has typed. */
export function SetForm(props: {
  planned: Schema["PlannedSet"];
  unit: string;
  number: number;
  onLog: (typed: Typed) => void;
}) {
  const { planned } = props;
  const measure = measureOf(planned);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const field = (name: keyof Typed, otherwise?: number | null) => ({
    name,
    value: typed[name] ?? otherwise ?? "",
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
      setTyped({ ...typed, [name]: target.value }),
  });
  const log = submitted((form) => {
    const [weight, amount, rpe] = [
      form.number("weight"),
      form.number("amount"),
      form.number("rpe"),
    ];
    props.onLog({ weight, amount, rpe });
    setTyped({});
  });
  return (
    <form className="set" onSubmit={log}>
      <NumberField
        label={props.unit}
        max={2500}
        {...field("weight", planned.weight && Math.abs(planned.weight))}
      />
      <NumberField required {...MEASURES[measure]} {...field("amount", planned[measure])} />
      <NumberField
        label="RPE"
        min={1}
        max={10}
        placeholder={`${planned.rpe ?? ""}`}
        {...field("rpe")}
      />
      <button
        type="submit"
        className="primary"
        // The second half of a double tap would log the following set.
        onClick={(event) => event.detail > 1 && event.preventDefault()}
      >
        Log set {props.number}
      </button>
    </form>
  );
}
