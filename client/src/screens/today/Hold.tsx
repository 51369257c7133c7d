import { api } from "../../api/client";
import { useProfile } from "../../api/profile";
import { named } from "../../lib/format";
import { Confirm } from "../../ui/Sheet";

export function Hold({ reason }: { reason?: string }) {
  const flags = useProfile().hold?.flags ?? [];
  return (
    <section className="card alarm">
      <h2>Training is on hold</h2>
      {reason && <p>{reason}</p>}
      {flags.length > 0 && (
        <p>You told the coach about: {flags.map(named).join(", ").toLowerCase()}.</p>
      )}
      <LiftHold />
    </section>
  );
}

export function LiftHold({ onLifted }: { onLifted?: () => void }) {
  return (
    <Confirm
      label="Lift the hold"
      confirm="I am cleared to train"
      action={() => api.DELETE("/v1/profile/hold").then(onLifted)}
    >
      Lift it only if a clinician has cleared you, or if the coach misread your message.
    </Confirm>
  );
}
