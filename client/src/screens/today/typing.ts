// Figures that are typed and not yet logged, by their draft's name.
import { useState } from "react";
import { useDistanceUnits, useUnits } from "../../api/profile";
import { useStored } from "../../lib/stored";
import type { Measure } from "./figures";

type Typed = Record<string, Partial<Record<Measure, string>> | undefined>;

/** A workout's outlast its screen and a reload, though not a change of units. */
export function useTyping(workoutId?: string) {
  const scope = [workoutId, useUnits(), useDistanceUnits()].join();
  const stored = useStored<Record<string, Typed>>("draft.sets");
  const passing = useState<Record<string, Typed>>();
  const [byScope, keep] = workoutId ? stored : passing;
  const all = byScope?.[scope] ?? {};
  return { all, change: (changes: Typed) => keep({ [scope]: { ...all, ...changes } }) };
}
