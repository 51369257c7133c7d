// The workout in progress. Its sets are in the log; the device keeps only how it is going.
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Schema } from "../../api/client";
import { isUnfinished, refreshCopies } from "../../api/copies";
import { type DoneSet, type Logged, type Result, sumOf, useLog } from "../../api/log";
import { useOutbox } from "../../api/outbox";
import { useProfile } from "../../api/profile";
import { addDays, dayIn } from "../../lib/dates";
import { readStored, useStored, useUserId, WORKOUT } from "../../lib/stored";

const HOUR_MS = 3600 * 1000;
const LONGEST_WORKOUT_MS = 6 * HOUR_MS;
const DAYS_KEPT = 7;
const ILL = "You are ill, and illness means rest.";

type Today = Schema["Today"];

/** What a lift's set was meant to be, and the sets that were to follow it. */
export interface Expected {
  planned: Schema["PlannedSet"];
  later: Schema["PlannedSet"][];
}

interface Kept {
  /** For when the day's reply no longer has this workout, as after midnight. */
  today: Today;
  startedAt: number;
  lastSetAt?: number;
  /** `after` is the set whose advice may still change it. */
  rest?: { until: number; after?: string };
  /** By the set's id. */
  expected?: Record<string, Expected>;
  /** By the step's key: the exercise done instead, or null if it is left out. */
  swaps?: Record<string, string | null | undefined>;
}

/** The day whose workout is shown, and why that workout must not go on. */
export function useTrainingDay(today: Today) {
  const userId = useUserId();
  const log = useLog();
  const { hold } = useProfile();
  const { writes } = useOutbox();
  const [kept] = useStored<Kept>(WORKOUT);
  const from = addDays(today.date, -DAYS_KEPT);
  const { isFetching } = useQuery({
    queryKey: ["today", "log", today.date],
    queryFn: () => refreshCopies(userId, from, today.date),
  });

  const isLeft = ({ local_date, started_at }: Logged) =>
    local_date < today.date && Date.now() - Date.parse(started_at) > LONGEST_WORKOUT_MS;
  const unfinished = log.recent.filter(isUnfinished);
  // Sets count even if Finish was never tapped.
  useEffect(() => {
    if (isFetching) return;
    for (const workout of unfinished.filter(isLeft)) log.change(workout, { completed: true });
  });

  const begun = unfinished.find((each) => each.id === kept?.today.workout?.id && !isLeft(each));
  const then = begun && begun.id !== today.workout?.id ? kept?.today : undefined;
  const unsent = writes.find(({ path }) => path === `/v1/checkins/${today.date}`);
  const told: Partial<Schema["CheckIn"]> = { ...unsent?.body };
  function whyStop() {
    if (hold || today.status === "hold") return "Training is on hold.";
    if (told.ill ?? today.readiness.ill) return ILL;
    const pain = told.pain ?? today.readiness.pain;
    const known = (then ?? today).readiness.pain;
    if (begun && pain?.some((area) => !known?.includes(area)))
      return "This workout may load what hurts.";
    if (then?.date === today.date && today.status === "rest") return today.reason;
  }
  return { day: then ?? today, stop: whyStop() };
}

export function useSession(today: Today, workout: Schema["TodaysWorkout"]) {
  const userId = useUserId();
  const { timezone } = useProfile();
  const log = useLog();
  const [stored, store] = useStored<Kept>(WORKOUT);
  const own = (kept: Kept | null) => (kept?.today.workout?.id === workout.id ? kept : null);
  const kept = own(stored);
  const logged = log.find(workout.id);
  const sets = logged?.sets ?? [];
  const startedAt = logged && sets.length ? Date.parse(logged.started_at) : kept?.startedAt;

  const read = () => own(readStored<Kept>(userId, WORKOUT));
  const update = (change: Partial<Kept>) =>
    store({ startedAt: startedAt ?? Date.now(), ...read(), today, ...change });

  /** Puts it in the log. Unless Start was tapped, it began as long ago as its first work took. */
  function open(took_s: number) {
    const idle = !startedAt || Date.now() - startedAt > LONGEST_WORKOUT_MS / 2;
    const began = Date.now() - took_s * 1000;
    const start = idle ? (dayIn(timezone, began) === today.date ? began : Date.now()) : startedAt;
    const { id, type, title } = workout;
    log.create({ id, type, title, started_at: new Date(start).toISOString(), completed: false });
    update({ startedAt: start });
  }

  return {
    workout,
    logged,
    sets,
    startedAt,
    readiness: today.readiness,
    restUntil: kept?.rest?.until,
    expected: kept?.expected ?? {},
    swaps: kept?.swaps ?? {},

    start: () => update({ startedAt: Date.now() }),
    swap: (key: string, exercise?: string | null) =>
      update({ swaps: { ...kept?.swaps, [key]: exercise } }),
    edit: (set: DoneSet) => log.saveSet(workout, set),
    restTo: (until?: number) => update({ rest: until ? { until } : undefined }),

    log(done: Omit<DoneSet, "id">[], rest_s?: number | null, expected?: Expected) {
      if (!sets.length) open(sumOf(done, "duration_s"));
      const saved = done.map((set) => ({ ...set, id: crypto.randomUUID() }));
      for (const set of saved) log.saveSet(workout, set);
      const [now, after = ""] = [Date.now(), saved.at(-1)?.id];
      update({
        lastSetAt: now,
        rest: rest_s ? { until: now + rest_s * 1000, after } : undefined,
        expected: { ...kept?.expected, ...(expected && { [after]: expected }) },
      });
    },

    remove(set: DoneSet) {
      log.removeSet(workout, set.id);
      if (kept?.rest?.after === set.id) update({ rest: undefined });
    },

    /** Takes the coach's rest for a set, unless the athlete has moved on since. */
    adviseRest(setId: string, rest_s: number) {
      const now = read();
      if (now?.lastSetAt && now.rest?.after === setId) {
        store({ ...now, rest: { until: now.lastSetAt + rest_s * 1000, after: setId } });
      }
    },

    /** Up to now, or to the last set if the phone has lain idle since. */
    elapsed_s() {
      if (!startedAt) return logged?.duration_s ?? workout.duration_s;
      const last = kept?.lastSetAt;
      const idle = last && Date.now() - last > HOUR_MS + workout.duration_s * 1000;
      const passed_ms = (idle ? last : Date.now()) - startedAt;
      if (passed_ms > LONGEST_WORKOUT_MS) return workout.duration_s;
      return Math.max(Math.round(passed_ms / 1000), sumOf(sets, "duration_s"), 1);
    },

    finish(typed: Result, offered: Result) {
      if (!sets.length) open(typed.duration_s ?? offered.duration_s ?? 0);
      log.change(workout, { ...typed, completed: true }, offered);
      update({ rest: undefined });
    },
  };
}

export type Session = ReturnType<typeof useSession>;
