import { useState } from "react";
import { markTouched, submitted } from "../../lib/form";
import { Submit } from "../../ui/fields";
import { Sheet } from "../../ui/Sheet";
import { ResultFields, readResult } from "./ResultFields";
import type { Session } from "./session";

export function FinishSheet({ session, onClose }: { session: Session; onClose: () => void }) {
  const [duration_s] = useState(session.elapsed_s);
  return (
    <Sheet title="How did it go?" onClose={onClose}>
      <form
        className="stack"
        onChange={markTouched}
        onSubmit={submitted((form) => session.finish({ duration_s, ...readResult(form) }))}
      >
        <ResultFields initial={{ ...session.logged, duration_s }} type={session.workout.type} />
        <Submit>Save workout</Submit>
      </form>
    </Sheet>
  );
}
