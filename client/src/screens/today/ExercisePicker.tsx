import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { createPortal } from "react-dom";
import { api, body } from "../../api/client";
import { submitted } from "../../lib/form";
import { Field } from "../../ui/fields";
import { Sheet } from "../../ui/Sheet";

const SHOWN = 6;

function useNames(instead_of?: string) {
  const query = useQuery({
    queryKey: ["exercises", instead_of],
    queryFn: () =>
      body(api.GET("/v1/prescriptions/exercises", { params: { query: { instead_of } } })),
  });
  return query.data?.items.map(({ name }) => name) ?? [];
}

interface Props {
  /** The exercise to swap. Without it, one is added. */
  insteadOf?: string;
  onPick: (exercise: string) => void;
  onSkip?: () => void;
  onClose: () => void;
}

/** Any name will do, so that it works with no signal and for the athlete's own exercises. */
function ExercisePicker({ insteadOf, onPick, onSkip, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const [all, standIns] = [useNames(), useNames(insteadOf)];
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = all
    .filter((name) => words.every((word) => name.toLowerCase().includes(word)))
    .sort((a, b) => a.length - b.length);
  const offered = words.length ? matches : insteadOf ? standIns : [];
  function choose(choice: () => void) {
    choice();
    onClose();
  }
  // Its button may stand in another form, which must neither hold this one nor hear it submit.
  const sheet = (
    <Sheet title={insteadOf ? `Swap ${insteadOf}` : "Add an exercise"} onClose={onClose}>
      <form className="inline" onSubmit={submitted(() => choose(() => onPick(typed.trim())))}>
        <Field
          label="Exercise"
          required
          pattern=".*\S.*"
          maxLength={100}
          autoComplete="off"
          onChange={({ target }) => setTyped(target.value)}
        />
        <button type="submit" className="primary">
          {insteadOf ? "Swap" : "Add"}
        </button>
      </form>
      <div className="stack close offered">
        {offered.slice(0, SHOWN).map((name) => (
          <button key={name} type="button" onClick={() => choose(() => onPick(name))}>
            {name}
          </button>
        ))}
      </div>
      {onSkip && (
        <button type="button" className="risky" onClick={() => choose(onSkip)}>
          Leave it out
        </button>
      )}
    </Sheet>
  );
  return createPortal(
    <div onSubmit={(event) => event.stopPropagation()}>{sheet}</div>,
    document.body,
  );
}

export function AddExercise({ onPick }: Pick<Props, "onPick">) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Add an exercise
      </button>
      {open && <ExercisePicker onPick={onPick} onClose={() => setOpen(false)} />}
    </>
  );
}

export function SwapExercise(props: Omit<Props, "onClose">) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="small quiet"
        aria-label={`Swap ${props.insteadOf}`}
        onClick={() => setOpen(true)}
      >
        Swap
      </button>
      {open && <ExercisePicker {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
