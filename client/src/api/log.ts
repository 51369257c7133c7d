// The log as this device sees it: the server's copies, with the writes that are still waiting.
import { dayIn } from "../lib/dates";
import { named } from "../lib/format";
import type { Schema } from "./client";
import { useCopies } from "./copies";
import { idsIn, useOutbox, type Write, workoutPath } from "./outbox";
import { useProfile } from "./profile";
import { isWholeWorkout } from "./upgrade";

type Saved = Schema["LoggedWorkout"];
type SavedSet = Schema["LoggedSet"];

export type Figures = Partial<
  Pick<
    SavedSet,
    "weight_kg" | "weight_lb" | "weight_unit" | "reps" | "distance_m" | "duration_s" | "rpe"
  >
>;
export type DoneSet = Figures &
  Pick<SavedSet, "id" | "exercise"> &
  Partial<Pick<SavedSet, "step" | "set_type" | "notes" | "exercise_key">>;
export type Result = Partial<Pick<Saved, "duration_s" | "distance_m" | "rpe" | "notes">>;
export type Logged = Result &
  Pick<Saved, "id" | "started_at" | "local_date" | "type" | "title" | "completed"> & {
    sets: DoneSet[];
  };
type Named = Pick<Saved, "id" | "type" | "title">;

export const titleOf = ({ title, type }: Named) => title || named(type);

export const sumOf = (sets: Figures[], figure: "duration_s" | "distance_m") =>
  sets.reduce((sum, set) => sum + (set[figure] ?? 0), 0);

export const distanceOf = ({ distance_m, sets }: Logged) => distance_m || sumOf(sets, "distance_m");

function applied(workout: Logged | undefined, write: Write, timezone?: string) {
  const { workoutId, setId } = idsIn(write.path);
  if (setId) {
    if (!workout) return undefined;
    const at = workout.sets.findIndex(({ id }) => id === setId);
    const sets = write.body ? [{ ...write.body, id: setId } as DoneSet] : [];
    return {
      ...workout,
      sets: at < 0 ? [...workout.sets, ...sets] : workout.sets.toSpliced(at, 1, ...sets),
    };
  }
  if (write.method === "DELETE") return undefined;
  if (write.method === "PUT" ? workout?.sets.length || workout?.completed : !workout)
    return workout;
  const offered = !workout?.completed && write.offered;
  const changed = { id: workoutId, sets: [], ...workout, ...offered, ...write.body } as Logged;
  const start = changed.started_at;
  if (start === workout?.started_at) return changed;
  const day = start.endsWith("Z") ? dayIn(timezone, Date.parse(start)) : start.slice(0, 10);
  return { ...changed, local_date: day };
}

export function useLog() {
  const { timezone } = useProfile();
  const { writes, queue } = useOutbox();
  const copies = useCopies();

  /** `known` is a copy that the caller has, which may be newer than the device's. */
  function find(id: string, known?: Saved) {
    const copy = copies[id];
    return writes
      .filter((write) => idsIn(write.path).workoutId === id && !isWholeWorkout(write))
      .reduce<Logged | undefined>(
        (workout, write) => applied(workout, write, timezone),
        known && known.version >= (copy?.version ?? 0) ? known : copy,
      );
  }
  const write = (
    method: Write["method"],
    workout: Named,
    below: string,
    body?: object,
    offered?: Result,
  ) =>
    queue({
      method,
      path: workoutPath(workout.id) + below,
      label: titleOf(workout),
      body,
      offered,
    });

  const ids = [
    ...Object.keys(copies),
    ...writes.flatMap(({ path }) => idsIn(path).workoutId ?? []),
  ];

  return {
    find,
    recent: [...new Set(ids)].flatMap((id) => find(id) ?? []),
    isRemoved: (id: string) =>
      writes.some(({ method, path }) => method === "DELETE" && path === workoutPath(id)),
    create: ({ id, ...entry }: Named & Schema["WorkoutEntry"]) =>
      write("PUT", { id, ...entry }, "", entry),
    change: (workout: Named, changes: Schema["WorkoutChanges"], offered?: Result) =>
      write("PATCH", workout, "", changes, offered),
    remove: (workout: Named) => write("DELETE", workout, ""),
    saveSet: (workout: Named, set: DoneSet) => write("PUT", workout, `/sets/${set.id}`, set),
    removeSet: (workout: Named, id: string) => write("DELETE", workout, `/sets/${id}`),
  };
}
