// What the athlete should know of a write: a weight ten times the usual, a workout since deleted.
import { useQueries } from "@tanstack/react-query";
import { readStored, useStored, useUserId, writeStored } from "../lib/stored";
import { isFinal, send } from "./client";

const WARNINGS = "warnings";
const REMEMBERED_WARNINGS = 20;
const OF_A_WORKOUT = /^\/v1\/workouts\/[^#]+$/;

interface Warning {
  path: string;
  text: string;
  dismissed?: boolean;
}

export function useWarnings() {
  const [all, store] = useStored<Warning[]>(WARNINGS);
  const userId = useUserId();
  const shown = (all ?? []).filter(({ dismissed }) => !dismissed);
  // A warning goes with its workout, wherever that is deleted.
  const paths = new Set(shown.map(({ path }) => path));
  useQueries({
    queries: [...paths]
      .filter((path) => OF_A_WORKOUT.test(path))
      .map((path) => ({
        queryKey: ["progress", "warned", path],
        queryFn: async () => {
          await send(path).catch((error) => {
            if (!isFinal(error) || ![404, 410].includes(error.status)) throw error;
            noteWarnings(userId, path, []);
          });
          return null;
        },
      })),
  });
  return shown.map((warning) => ({
    text: warning.text,
    dismiss: () =>
      store((all ?? []).map((each) => (each === warning ? { ...each, dismissed: true } : each))),
  }));
}

/** Every save of a workout repeats its warnings, and one that was dismissed stays so. */
export function noteWarnings(userId: string, path: string, texts: string[]) {
  const known = readStored<Warning[]>(userId, WARNINGS) ?? [];
  const current = [...new Set(texts)].map(
    (text) => known.find((each) => each.path === path && each.text === text) ?? { path, text },
  );
  const all = [...known.filter((each) => each.path !== path), ...current];
  writeStored(userId, WARNINGS, all.length ? all.slice(-REMEMBERED_WARNINGS) : null);
}
