// Before sets had ids, the app queued whole workouts. One may still be waiting on a phone.
import type { Schema } from "./client";
import type { Write } from "./outbox";

type OldSet = Schema["SetEntry"];

interface WholeWorkout extends Write {
  body: Schema["WorkoutEntry"];
  /** The sets known to be saved, and those sent in a request that got no reply. */
  known: { base: OldSet[]; unsure?: OldSet[] };
}

export const isWholeWorkout = (write: Write): write is WholeWorkout => "known" in write;

const FIGURES = ["weight_kg", "weight_lb", "reps", "distance_m", "duration_s", "rpe"] as const;

const isSame = (a: OldSet, b: OldSet) =>
  a.exercise === b.exercise &&
  FIGURES.every(
    (name) =>
      a[name] === undefined ||
      b[name] === undefined ||
      Math.abs(Number(a[name]) - Number(b[name])) < 0.01,
  );

/** The sets that have a partner among the others, and those that have none. */
function paired<T extends OldSet>(sets: T[], others: OldSet[]): [T[], T[]] {
  const alone = [...sets];
  const matched = others.flatMap((other) => {
    const at = alone.findIndex((each) => isSame(each, other));
    return at < 0 ? [] : alone.splice(at, 1);
  });
  return [matched, alone];
}

/** The writes by id that make the same change to the saved workout. */
export function byId(write: WholeWorkout, saved: Schema["LoggedWorkout"] | null): Write[] {
  const { started_at, type, title, duration_s, distance_m, rpe, notes } = write.body;
  const own = write.body.sets ?? [];
  const { base, unsure = [] } = write.known;
  const [sent] = paired(saved?.sets ?? [], [...base, ...unsure]);
  const [, undone] = paired(sent, own);
  const [, added] = paired(own, [...base, ...paired(sent, base)[1]]);
  const to = (method: Write["method"], path: string, body?: object): Write => ({
    id: crypto.randomUUID(),
    label: write.label,
    ...{ method, path: write.path + path, body },
  });
  const completed = own.length > 0 || !!duration_s;
  return [
    ...(completed ? [to("PUT", "", { started_at, type, title, completed: false })] : []),
    ...undone.map(({ id }) => to("DELETE", `/sets/${id}`)),
    ...added.map((set) => to("PUT", `/sets/${crypto.randomUUID()}`, { ...set, id: undefined })),
    ...(completed ? [to("PATCH", "", { duration_s, distance_m, rpe, notes, completed })] : []),
  ];
}
