// The workout in progress. It lives on the device, and follows the server's copy.
import { skipToken, useQuery } from "@tanstack/react-query";
import { api, bodyOrNull, type Schema } from "../../api/client";
import { isUnsent, useOutbox } from "../../api/outbox";
import { isSignedIn } from "../../api/supabase";
import { hasResult, without } from "../../api/workout-merge";
import { readStored, useStored, useUserId, WORKOUT, writeStored } from "../../lib/stored";
import { type Entry, entriesFrom } from "./entries";

const LONGEST_WORKOUT_MS = 6 * 3600 * 1000;

export const pathOf = (id: string) => `/v1/workouts/${id}`;
export const setsOf = (entries: Entry[]) => entries.flatMap((entry) => entry.sets);

export type Result = Partial<
  Pick<Schema["LoggedWorkout"], "duration_s" | "distance_m" | "rpe" | "notes">
>;

export interface Session {
  /** As it was at the first set, so that the workout does not change under the athlete. */
  today: Schema["Today"];
  startedAt: number;
  entries: Entry[];
  restUntil?: number;
  result?: Result;
  finished?: boolean;
}

/** The session of this day, or one that has run past midnight. */
export function useCurrentSession(today: Schema["Today"]) {
  const userId = useUserId();
  const [stored, store] = useStored<Session>(WORKOUT);
  const { writes } = useOutbox();
  const running = stored && !stored.finished && Date.now() - stored.startedAt < LONGEST_WORKOUT_MS;
  const own = running || stored?.today.date === today.date ? stored : null;
  const day = own?.today ?? today;
  const { workout } = day;
  const following = useQuery({
    queryKey: ["today", "logged", workout?.id],
    queryFn:
      workout && (own || today.status === "done") ? () => follow(userId, day, workout) : skipToken,
  });
  const session = own && aroundPain(own, today);
  const refused = writes.some(({ path, refusal }) => refusal && path === pathOf(workout?.id ?? ""));
  return {
    session,
    isLoading: !own && following.isLoading,
    isOpen: session && (!session.finished || refused),
    stop: today.readiness.ill
      ? today.reason
      : session && hasNewPain(session, today)
        ? "This workout loads what hurts."
        : undefined,
    reopen: () => session && store({ ...session, finished: false }),
  };
}

/** Brings the stored session in line with the server's copy, unless this device is ahead of it. */
async function follow(userId: string, today: Schema["Today"], workout: Schema["TodaysWorkout"]) {
  const workout_id = workout.id;
  const read = () => readStored<Session>(userId, WORKOUT);
  const isAhead = () => isUnsent(userId, pathOf(workout_id));
  const logged = (session: Session | null) =>
    JSON.stringify(session && [setsOf(session.entries), session.result]);
  if (isAhead()) return null;
  const before = logged(read());
  const saved = await bodyOrNull(
    api.GET("/v1/workouts/{workout_id}", { params: { path: { workout_id } } }),
  );
  const now = read();
  if (isAhead() || logged(now) !== before || !isSignedIn(userId)) return null;
  const own = now?.today.workout?.id === workout_id ? now : null;
  if (saved?.completed) writeStored(userId, WORKOUT, asSaved(own, today, workout, saved));
  else if (own) writeStored(userId, WORKOUT, null);
  return null;
}

function asSaved(
  own: Session | null,
  today: Schema["Today"],
  workout: Schema["TodaysWorkout"],
  saved: Schema["LoggedWorkout"],
): Session {
  const { sets, duration_s, distance_m, rpe, notes } = saved;
  const ownSets = setsOf(own?.entries ?? []);
  const sameSets = ownSets.length === sets.length && !without(sets, ownSets).length;
  const isOver = hasResult(saved) || !sets.length;
  return {
    today,
    startedAt: Date.parse(saved.started_at),
    ...own,
    entries: own && sameSets ? own.entries : entriesFrom(workout, sets),
    result: isOver ? { duration_s, distance_m, rpe, notes } : undefined,
    // One that was reopened here stays open.
    finished: isOver && (own?.result ? own.finished : true),
  };
}

const hasNewPain = ({ today: then }: Session, now: Schema["Today"]) =>
  then.date === now.date &&
  !!now.readiness.pain?.some((area) => !then.readiness.pain?.includes(area));

/** A pain reported halfway does change the workout. */
function aroundPain(session: Session, today: Schema["Today"]): Session {
  const { workout } = today;
  if (!hasNewPain(session, today) || !workout || workout.id !== session.today.workout?.id) {
    return session;
  }
  return { ...session, today, entries: entriesFrom(workout, setsOf(session.entries)) };
}
