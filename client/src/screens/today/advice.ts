// What the coach makes of a lift as it goes. With no signal, the sets stay as they were planned.
import { skipToken, useQuery } from "@tanstack/react-query";
import { api, body, type Schema } from "../../api/client";
import type { DoneSet } from "../../api/log";
import { rounded } from "../../lib/format";
import type { Session } from "./session";

type Lift = Schema["Prescription"];

/** Asked once: the key holds all that the answer depends on. */
function useAnswer<T>(key: unknown[], ask?: () => Promise<T>) {
  return useQuery({
    queryKey: ["today", ...key],
    queryFn: ask ?? skipToken,
    enabled: ({ state }) => state.data === undefined,
  }).data;
}

/** The prescription for the exercise that the athlete does instead, if they swapped it. */
export function useSwapped(
  lift: Lift,
  exercise: string | null | undefined,
  session: Session,
): Lift {
  const { sets = [], unit, date } = lift;
  // The server takes a set off for a low day or a deload, and this lift has lost it already.
  const written = sets.length + (session.readiness.drop_set || lift.deload ? 1 : 0);
  const request = exercise && { exercise, reps: sets[0]?.reps, sets: written };
  const answer = useAnswer(
    ["swap", request, session.readiness.score, date],
    request ? () => body(api.POST("/v1/prescriptions", { body: request })) : undefined,
  );
  if (!exercise) return lift;
  if (answer?.sets?.length && !answer.substituted_for) {
    return { ...answer, sets: answer.sets.slice(0, sets.length) };
  }
  const unloaded = sets.map(({ reps, rpe, rest_s }) => ({ reps, rpe, rest_s }));
  return { exercise, exercise_key: "", date, unit, sets: unloaded };
}

/** The sets still to do. They follow the last set, an edit of it, and a check-in made since. */
export function useRemaining(lift: Lift, done: DoneSet[], session: Session) {
  const { exercise, sets = [] } = lift;
  const latest = done.at(-1);
  const isOwn =
    latest && (latest.exercise === exercise || latest.exercise_key === lift.exercise_key);
  const last = isOwn ? latest : undefined;
  const { planned, later } = (last && session.expected[last.id]) || {
    planned: sets[done.length - 1],
    later: sets.slice(done.length),
  };
  const request = last && {
    exercise,
    remaining: later,
    set: {
      set_type: last.set_type ?? "normal",
      weight_kg: last.weight_kg == null ? null : rounded(last.weight_kg, 3),
      reps: last.reps ?? null,
      rpe: last.rpe || null,
      target_weight_kg: planned?.weight_kg,
      target_reps: planned?.reps,
      target_rpe: planned?.rpe,
    },
  };
  const { score, pain } = session.readiness;
  const advice = useAnswer(
    ["next-set", last?.id, request, score, pain],
    request &&
      (async () => {
        const reply = await body(api.POST("/v1/prescriptions/next-set", { body: request }));
        session.adviseRest(last.id, reply.rest_s);
        return reply;
      }),
  );
  return { remaining: advice?.remaining ?? later, feedback: advice?.feedback };
}
