import { type ReactNode, useEffect, useRef, useState } from "react";
import { type Entries, submitted } from "../../lib/form";
import { type Draft, hasAmount, useFigures } from "./figures";
import { SetFields } from "./SetFields";
import { useTyping } from "./typing";

interface Objection {
  text: string;
  /** Saves all the same. */
  insist?: () => void;
}

/** Reads the sets of a form, and asks before it saves one that looks like a slip. */
export function useSetReading() {
  const { read, doubt } = useFigures();
  const [objection, setObjection] = useState<Objection>();
  const withdraw = () => setObjection(undefined);
  const refuse = (text: string) => setObjection({ text });
  function readSets(form: Entries, drafts: Draft[], save: (sets: Draft["set"][]) => void) {
    const pairs = drafts.map((draft) => [read(form, draft), draft] as const);
    const sets = pairs.map(([set]) => set);
    const insist = () => {
      withdraw();
      save(sets);
    };
    const empty = sets.find((set) => !hasAmount(set));
    const text = pairs.flatMap((pair) => doubt(...pair) ?? []).join(" ");
    if (empty) refuse(`${empty.exercise} needs reps, a distance or a time.`);
    else if (text) setObjection({ text, insist });
    else insist();
  }
  return { readSets, refuse, withdraw, question: objection && <Question {...objection} /> };
}

function Question({ text, insist }: Objection) {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => void notice.current?.scrollIntoView({ block: "nearest" }));
  return (
    <div ref={notice} className="notice bad row wrap" role="alert">
      <span className="grow">{text}</span>
      {insist && (
        <button type="button" className="small" onClick={insist}>
          Yes, save it
        </button>
      )}
    </div>
  );
}

interface Props {
  drafts: (Draft & { heading?: ReactNode })[];
  action: string;
  /** The workout in progress, which keeps what is typed until it is logged. */
  workoutId?: string;
  onSave: (sets: Draft["set"][]) => void;
  /** More buttons. */
  children?: ReactNode;
}

/** A set, or a round of them, saved with one tap. */
export function SetForm({ drafts, action, workoutId, onSave, children }: Props) {
  const { readSets, withdraw, question } = useSetReading();
  const typing = useTyping(workoutId);
  const [saves, setSaves] = useState(0);
  const form = useRef<HTMLFormElement>(null);
  // The next set keeps the focus, and stays clear of the rest timer.
  useEffect(() => {
    if (!saves) return;
    const button = form.current?.querySelector<HTMLElement>("[type=submit]");
    if (document.activeElement === document.body) button?.focus({ preventScroll: true });
    form.current?.scrollIntoView({ block: "nearest" });
  }, [saves]);
  function save(sets: Draft["set"][]) {
    onSave(sets);
    typing.change(Object.fromEntries(drafts.map(({ name }) => [name, undefined])));
    setSaves(saves + 1);
  }
  return (
    <form
      ref={form}
      className="set"
      onChange={withdraw}
      onSubmit={submitted((entries) => readSets(entries, drafts, save))}
    >
      {drafts.map((draft) => (
        <fieldset key={draft.name} aria-label={draft.set.exercise}>
          {draft.heading}
          <SetFields draft={draft} workoutId={workoutId} />
        </fieldset>
      ))}
      {question}
      <div className="actions">
        <button type="submit" className="primary">
          {action}
        </button>
        {children}
      </div>
    </form>
  );
}
