export type Units = "kg" | "lb";
export type DistanceUnits = "km" | "mi";

export const KG_IN = { kg: 1, lb: 0.45359237 };
export const METRES_IN = { m: 1, km: 1000, mi: 1609.344 };

/** For a field, which takes no thousands mark. */
export const rounded = (value: number, digits: number) => Number(value.toFixed(digits));

export const number = (value: number, digits = 0) =>
  value.toLocaleString(undefined, { maximumFractionDigits: digits });

/** 4:32, or 1:25:10. */
export function clock(seconds: number): string {
  const whole = Math.round(Math.abs(seconds));
  const [h, m, s] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const two = (value: number) => String(value).padStart(2, "0");
  return h ? `${h}:${two(m)}:${two(s)}` : `${m}:${two(s)}`;
}

export const sign = (value: number) => (value > 0 ? "+" : value < 0 ? "−" : "");
export const signedClock = (seconds: number) => sign(seconds) + clock(seconds);
export const minutes = (seconds: number) => `${Math.round(seconds / 60)} min`;

/** With units, since 10:30 beside a pace reads as another pace. */
export function span(seconds: number): string {
  if (seconds < 100) return `${seconds} s`;
  const spare = seconds % 60;
  return minutes(seconds - spare) + (spare ? ` ${spare} s` : "");
}

/** Tracks, ergs and stations are in metres everywhere, so what is short of a mile stays so. */
export const distanceUnit = (metres: number, units: DistanceUnits) =>
  metres < Math.floor(METRES_IN[units]) ? "m" : units;

export function distance(metres: number, units: DistanceUnits = "km"): string {
  const unit = distanceUnit(metres, units);
  return `${number(metres / METRES_IN[unit], unit === "m" ? 1 : 2)} ${unit}`;
}

/** Seconds for one of the athlete's units. */
export const paceIn = (secondsPerKm: number, units: DistanceUnits) =>
  (secondsPerKm * METRES_IN[units]) / METRES_IN.km;

export const pace = (secondsPerKm: number, units: DistanceUnits) =>
  `${clock(paceIn(secondsPerKm, units))}/${units}`;

export const weight = (kg: number, units: Units, digits = 2) =>
  units === "lb" ? `${number(kg / KG_IN.lb)} lb` : `${number(kg, digits)} kg`;

export const count = (amount: number, one: string, many = `${one}s`) =>
  `${number(amount)} ${amount === 1 ? one : many}`;

/** The parts that there are, with dots between. */
export const line = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");

const NAMES: Record<string, string> = {
  skierg: "SkiErg",
  hyrox_simulation: "HYROX simulation",
  hrv: "HRV",
  resting_hr: "Resting heart rate",
  non_binary: "Non-binary",
  pro_doubles: "Pro Doubles",
  race_specific: "Race-specific",
  pull_up_bar: "Pull-up bar",
};

/** One of the API's names in words: `sled_push` is "Sled push", and `run3` is "Run 3". */
export function named(key: string): string {
  const words = key.replace(/[_-]/g, " ").replace(/(\D)(\d)/, "$1 $2");
  return NAMES[key] ?? words.charAt(0).toUpperCase() + words.slice(1);
}
