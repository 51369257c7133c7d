// Changes to the workout in progress. Each is kept on the device, and goes to the outbox.
import type { Schema } from "../../api/client";
import { useOutbox } from "../../api/outbox";
import { useProfile } from "../../api/profile";
import { dayIn } from "../../lib/dates";
import { readStored, useStored, useUserId, WORKOUT } from "../../lib/stored";
import type { Entry } from "./entries";
import { pathOf, type Result, type Session, setsOf } from "./session";

/** Deletes a logged workout, and this device's session of it, which would save it again. */
export function useWorkoutRemoval() {
  const { queue, writes } = useOutbox();
  const [stored, store] = useStored<Session>(WORKOUT);
  return {
    isRemoved: (id: string) =>
      writes.some(({ method, path }) => method === "DELETE" && path === pathOf(id)),
    remove(id: string, label: string) {
      if (stored?.today.workout?.id === id) store(null);
      queue({ method: "DELETE", path: pathOf(id), label });
    },
  };
}

export function useSessionControls(
  today: Schema["Today"],
  workout: Schema["TodaysWorkout"],
  session: Session | null,
) {
  const userId = useUserId();
  const { timezone } = useProfile();
  const { queue } = useOutbox();
  const [, store] = useStored<Session>(WORKOUT);
  const entries = session?.entries ?? [];

  function save(change: Partial<Session>, result: Result = {}) {
    const next = { today, startedAt: Date.now(), entries, ...session, ...change };
    store(next);
    const { type, title, prescribed, message_id } = workout;
    const body: Schema["WorkoutEntry"] = {
      started_at: new Date(next.startedAt).toISOString(),
      sets: setsOf(next.entries),
      ...{ type, title, message_id, prescribed },
      ...result,
    };
    const known = { base: setsOf(entries) };
    queue({ method: "PUT", path: pathOf(workout.id), label: title, body, known });
  }

  return {
    restUntil: session?.restUntil,
    result: session?.result,
    entriesOf: (part: string) => entries.filter((entry) => entry.part === part),

    log(entry: Entry, rest_s?: number | null) {
      save({
        entries: [...entries, entry],
        restUntil: rest_s ? Date.now() + rest_s * 1000 : undefined,
      });
    },

    undo(entry: Entry) {
      save({ entries: entries.filter(({ id }) => id !== entry.id), restUntil: undefined });
    },

    /** Takes the coach's advice on a set, unless the athlete has moved on since. */
    advise(id: string, advice: Schema["NextSet"], loggedAt: number) {
      const now = readStored<Session>(userId, WORKOUT);
      const last = now?.entries.at(-1);
      if (!now || last?.id !== id) return;
      const advised = { ...last, after: advice.remaining, feedback: advice.feedback };
      const restUntil = now.restUntil && loggedAt + advice.rest_s * 1000;
      store({ ...now, entries: now.entries.with(-1, advised), restUntil });
    },

    restTo: (restUntil?: number) => session && store({ ...session, restUntil }),

    finish(edits: Result) {
      const result = { ...session?.result, ...edits };
      const began = Date.now() - (result.duration_s ?? 0) * 1000;
      const start = !session && dayIn(timezone, began) === today.date && { startedAt: began };
      save({ result, finished: true, restUntil: undefined, ...start }, edits);
    },
  };
}

export type SessionControls = ReturnType<typeof useSessionControls>;
