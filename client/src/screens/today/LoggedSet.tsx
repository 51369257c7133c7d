import { type ReactNode, useState } from "react";
import type { DoneSet } from "../../api/log";
import { Icon } from "../../ui/Icon";
import { measuresOf, useFigures } from "./figures";
import { SetForm } from "./SetForm";
import type { Session } from "./session";

interface Props {
  set: DoneSet;
  /** Which set it is, such as "set 2". */
  place: string;
  /** Shown before the figures, where the heading above does not name the exercise. */
  label?: string;
  session: Session;
  /** In place of the tick. */
  mark?: ReactNode;
}

/** A set that is done. A tap opens its fields where it stands. */
export function LoggedSet({ set, place, label, session, mark }: Props) {
  const [editing, setEditing] = useState(false);
  if (!editing) {
    return (
      <li className="row logged">
        {mark ?? <Icon name="check" />}
        <SetButton {...{ set, place, label }} onClick={() => setEditing(true)} />
      </li>
    );
  }
  const heading = <strong>{label ?? set.exercise}</strong>;
  return (
    <li className="editing">
      <SetForm
        drafts={[{ name: set.id, set, measures: measuresOf(set), heading }]}
        action="Save set"
        onSave={([changed]) => {
          session.edit({ ...set, ...changed });
          setEditing(false);
        }}
      >
        <button type="button" onClick={() => setEditing(false)}>
          Cancel
        </button>
        <button type="button" className="risky" onClick={() => session.remove(set)}>
          Remove
        </button>
      </SetForm>
    </li>
  );
}

export function SetButton(props: Pick<Props, "set" | "place" | "label"> & { onClick: () => void }) {
  const { inWords } = useFigures();
  return (
    <button type="button" className="plain row grow" onClick={props.onClick}>
      <span className="unseen">Edit {props.place}:</span>
      <span className="grow">
        {props.label && <small>{props.label}</small>}
        {inWords(props.set)}
      </span>
      <Icon name="edit" />
    </button>
  );
}
