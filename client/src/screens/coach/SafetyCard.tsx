import { useState } from "react";
import { useProfile } from "../../api/profile";
import { Failure } from "../../ui/Loaded";
import { LiftHold } from "../today/Hold";
import { Decide } from "./CardButtons";
import { type CardData, useAction } from "./useAction";

interface Props {
  chatId: string;
  card: CardData & { action?: string };
  /** A possible red flag, which proposes the hold. */
  check: boolean;
}

/** It has no Undo: lifting a hold always asks whether the athlete has been cleared. */
export function SafetyCard({ chatId, card, check }: Props) {
  const action = useAction(chatId, card);
  const { hold } = useProfile();
  const [lifted, setLifted] = useState(false);
  const asking = check && !!card.action_id && !action.confirmed && !action.undone;
  const declined = check && action.undone && !action.confirmed;

  let status = "";
  if (asking) status = "Nothing is saved yet.";
  else if (declined) status = "Declined. Nothing was saved.";
  else if (hold) status = "Training is on hold.";
  else if (lifted) status = "The hold is lifted.";
  return (
    <fieldset className="card alarm" aria-label={card.title}>
      <strong>{card.title}</strong>
      {check && card.action && <p>If this is happening now: {card.action}</p>}
      <p role="status">{status}</p>
      {asking && <Decide action={action} confirm="Put training on hold" />}
      {hold && !asking && !declined && <LiftHold onLifted={() => setLifted(true)} />}
      <Failure error={action.error} />
    </fieldset>
  );
}
