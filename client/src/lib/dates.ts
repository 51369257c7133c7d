// A day is the API's `2026-03-14`: the athlete's local date, with no time zone to shift it.
const DAY_MS = 24 * 3600 * 1000;

export function dayIn(timeZone?: string, moment = Date.now()): string {
  const parts = new Intl.DateTimeFormat("en", {
    timeZone,
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
  }).formatToParts(moment);
  return ["year", "month", "day"]
    .map((name) => parts.find(({ type }) => type === name)?.value)
    .join("-");
}

export const addDays = (day: string, days: number) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

export const daysBetween = (from: string, to: string) =>
  Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);

const written = (options: Intl.DateTimeFormatOptions) => (day: string | number) =>
  new Date(day).toLocaleDateString(undefined, { ...options, timeZone: "UTC" });

const withOtherYears = (options: Intl.DateTimeFormatOptions) => (day: string | number) => {
  const isThisYear = new Date(day).getUTCFullYear() === new Date().getFullYear();
  return written(isThisYear ? options : { ...options, year: "numeric" })(day);
};

export const weekday = written({ weekday: "short" });
export const dayAndMonth = written({ day: "numeric", month: "short" });
export const shortDay = withOtherYears({ day: "numeric", month: "short" });
export const fullDay = written({ day: "numeric", month: "short", year: "numeric" });
export const longDay = withOtherYears({ weekday: "long", day: "numeric", month: "long" });
