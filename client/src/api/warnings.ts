// What the athlete should know of a write: a weight ten times the usual, a workout since deleted.
import { readStored, useStored, writeStored } from "../lib/stored";

const WARNINGS = "warnings";
const REMEMBERED_WARNINGS = 20;

interface Warning {
  path: string;
  text: string;
  dismissed?: boolean;
}

export function useWarnings() {
  const [all, store] = useStored<Warning[]>(WARNINGS);
  return (all ?? [])
    .filter(({ dismissed }) => !dismissed)
    .map((warning) => ({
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
