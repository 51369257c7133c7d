// A set's load, reps, distance and time: in words, in fields, and whether to believe them.
import type { DoneSet, Figures } from "../../api/log";
import { useDistanceUnits, useUnits } from "../../api/profile";
import type { Entries } from "../../lib/form";
import {
  asLabelled,
  clock,
  distanceUnit,
  KG_IN,
  line,
  METRES_IN,
  number,
  rounded,
  span,
  unitsOfPiece,
} from "../../lib/format";

const MEASURES = ["weight", "reps", "distance", "time", "rpe"] as const;
export type Measure = (typeof MEASURES)[number];

/** Every field that could apply: what is counted in reps covers no distance. */
export const measuresOf = (set: Figures) =>
  MEASURES.filter((each) => each !== "distance" || set.distance_m || !set.reps);

/** A set about to be logged or changed. */
export interface Draft {
  /** Tells its fields from those of the other sets in a form. */
  name: string;
  /** What the fields start from. */
  set: Omit<DoneSet, "id">;
  measures: readonly Measure[];
  /** The plan's time or effort. It is shown, but only what the athlete types is a result. */
  aim?: Figures;
  /** A load that the athlete has just used, and so need not be asked about. */
  provenKg?: number | null;
}

const ON_THE_ROAD = /\b(run|jog|walk|hike|ride|bike|cycl)/i;
const ON_THE_MOVE = /\b(row|ski|swim|sled|carry|lunge|crawl)|jump$/i;
const LONGEST_TRACK_REP_M = 2000;
// Slips of the thumb. The server, which knows the athlete's history, doubts more after saving.
const HEAVIEST_KG = 400;
const FASTEST_M_PER_S = 20;
const isLeap = (value?: number | null, from?: number | null, times = 3, by = 0) =>
  !!value && !!from && value > Math.max(from * times, from + by);

export function useFigures() {
  const units = useUnits();
  const distanceUnits = useDistanceUnits();

  /** Exact as typed. A converted load is as a gym labels it. */
  function load({ exercise, weight_kg, weight_lb, weight_unit }: Draft["set"]) {
    const kg = weight_kg ?? (weight_lb && weight_lb * KG_IN.lb);
    if (kg == null) return null;
    if ((weight_unit ?? "kg") !== units)
      return rounded(asLabelled(Math.abs(kg), units, exercise), 1);
    return rounded(Math.abs(units === "lb" ? (weight_lb ?? kg / KG_IN.lb) : kg), 2);
  }

  function lengthUnit({ exercise, distance_m }: Draft["set"]): keyof typeof METRES_IN {
    if (!distance_m) return ON_THE_ROAD.test(exercise) ? distanceUnits : "m";
    if (distance_m <= LONGEST_TRACK_REP_M && distance_m % 50 === 0) return "m";
    return distanceUnit(distance_m, unitsOfPiece(distance_m, distanceUnits), exercise);
  }

  function texts(set: Draft["set"]): Record<Measure, string> {
    const { reps, distance_m, duration_s, rpe } = set;
    return {
      weight: `${load(set) ?? ""}`,
      reps: `${reps ?? ""}`,
      distance: distance_m ? `${rounded(distance_m / METRES_IN[lengthUnit(set)], 2)}` : "",
      time: duration_s ? clock(duration_s) : "",
      rpe: `${rpe ?? ""}`,
    };
  }

  function inWords(set: Draft["set"]) {
    const { reps, distance_m, duration_s, rpe } = set;
    const [weight, unit] = [load(set), lengthUnit(set)];
    const length = distance_m && `${number(distance_m / METRES_IN[unit], 2)} ${unit}`;
    const count = reps != null && (weight && !length ? `${reps}` : `${reps} reps`);
    const amount = [count, length].filter(Boolean).join(", ");
    const time = duration_s && (amount ? clock(duration_s) : span(duration_s));
    const work = [amount, time].filter(Boolean).join(" in ");
    const loaded = [weight && `${number(weight, 2)} ${units}`, work].filter(Boolean).join(" × ");
    return line(loaded, rpe && `RPE ${rpe}`);
  }

  /** What was not retyped keeps its exact value, which the field may show rounded. */
  function read(form: Entries, { name, set, measures }: Draft): Draft["set"] {
    const weight = form.number(`${name}.weight`);
    // Negative is assistance, which a machine's stack shows as a plain weight.
    const signed = weight && weight * ((set.weight_kg ?? 0) < 0 ? -1 : 1);
    const typed: Record<Measure, () => Figures> = {
      weight: () => ({
        weight_kg: signed && rounded(signed * KG_IN[units], 4),
        weight_lb: units === "lb" ? signed : null,
        weight_unit: signed === null ? null : units,
      }),
      reps: () => ({ reps: form.number(`${name}.reps`) }),
      distance: () => ({ distance_m: form.metres(`${name}.distance`) }),
      time: () => ({ duration_s: form.seconds(`${name}.time`) }),
      rpe: () => ({ rpe: form.number(`${name}.rpe`) }),
    };
    const shown = texts(set);
    const edited = measures.filter((each) => (form.text(`${name}.${each}`) ?? "") !== shown[each]);
    return Object.assign({ ...set }, ...edited.map((each) => typed[each]()));
  }

  /** A question, if the set is far from what its fields started with. */
  function doubt(done: Draft["set"], { set, aim, provenKg }: Draft) {
    const usualKg = Math.max(Math.abs(set.weight_kg ?? 0), provenKg ?? 0);
    const kg = Math.abs(done.weight_kg ?? 0);
    const changed = done.distance_m !== set.distance_m || done.duration_s !== set.duration_s;
    const odd =
      kg > Math.max(HEAVIEST_KG, usualKg * 1.25) ||
      isLeap(kg, usualKg, 2, 40) ||
      isLeap(done.reps, set.reps || 100, 3, 30) ||
      isLeap(done.distance_m, set.distance_m) ||
      isLeap(done.duration_s, set.duration_s ?? aim?.duration_s, 4, 300) ||
      (changed && isLeap(done.distance_m, done.duration_s, FASTEST_M_PER_S));
    return odd ? `${done.exercise}: ${inWords({ ...done, rpe: null })}. Is that right?` : undefined;
  }

  return { units, lengthUnit, texts, inWords, read, doubt };
}

export const coversGround = (exercise: string) =>
  ON_THE_ROAD.test(exercise) || ON_THE_MOVE.test(exercise);

export const hasAmount = (set: Figures) => set.reps != null || !!(set.distance_m || set.duration_s);

/** The same again, as a new set. */
export function repeated(set: Draft["set"]): Draft["set"] {
  const { exercise, weight_kg, weight_lb, weight_unit, reps, distance_m, duration_s } = set;
  const time = reps || distance_m ? null : duration_s;
  return { exercise, weight_kg, weight_lb, weight_unit, reps, distance_m, duration_s: time };
}
