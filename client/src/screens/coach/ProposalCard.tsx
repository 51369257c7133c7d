import { Failure } from "../../ui/Loaded";
import { Decide, Open, Undo } from "./CardButtons";
import { type CardData, useAction } from "./useAction";

export interface Proposal extends CardData {
  kind: string;
  details: string[];
  why?: string;
}

/** These erase, and cannot be taken back. */
const FINAL = ["forget", "undo"];

export function ProposalCard({ chatId, proposal }: { chatId: string; proposal: Proposal }) {
  const { title, kind, details, why } = proposal;
  const action = useAction(chatId, proposal);
  const { confirmed, undone } = action;
  const pending = !confirmed && !undone;
  const final = FINAL.includes(kind);

  let status = "Nothing is saved yet.";
  if (undone) status = confirmed ? "Undone" : "Declined. Nothing was saved.";
  else if (confirmed) status = final ? "Done" : "Saved";
  return (
    <fieldset className={`card ${pending ? "pending" : ""}`} aria-label={title}>
      <strong>{title}</strong>
      <ul className="details">
        {details.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
      {pending && why && <p>{why}</p>}
      <div className="row wrap">
        <small className="grow" role="status">
          {status}
        </small>
        {confirmed && !undone && !final && (
          <>
            <Open kind={kind} />
            <Undo action={action} />
          </>
        )}
      </div>
      {pending && <Decide action={action} confirm="Confirm" />}
      <Failure error={action.error} />
    </fieldset>
  );
}
