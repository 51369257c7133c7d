import { useState } from "react";
import { type Entries, markTouched, submitted } from "../../lib/form";
import { Submit } from "../../ui/fields";
import { Sheet } from "../../ui/Sheet";
import { estimatedDistance } from "./parts";
import { ResultFields, readResult } from "./ResultFields";
import type { Session } from "./session";

const ESTIMATE = "The distance is an estimate from the plan’s paces. Change it if you know better.";

export function FinishSheet({ session, onClose }: { session: Session; onClose: () => void }) {
  const { workout, logged, sets, swaps } = session;
  const [offered] = useState(() => {
    const distance_m = !logged?.distance_m && estimatedDistance(workout, sets, swaps);
    return { duration_s: session.elapsed_s(), ...(distance_m && { distance_m }) };
  });
  function save(form: Entries) {
    const touched = form.edited(offered);
    const untouched = Object.entries(offered).filter(([name]) => !(name in touched));
    const typed = readResult(form, { ...logged, type: workout.type, sets });
    session.finish(typed, Object.fromEntries(untouched));
  }
  return (
    <Sheet title="How did it go?" onClose={onClose}>
      <form className="stack" onChange={markTouched} onSubmit={submitted(save)}>
        <ResultFields
          initial={{ ...logged, ...offered }}
          type={workout.type}
          hint={offered.distance_m ? ESTIMATE : undefined}
        />
        <Submit>Save workout</Submit>
      </form>
    </Sheet>
  );
}
