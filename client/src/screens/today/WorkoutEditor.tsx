import { useState } from "react";
import type { Schema } from "../../api/client";
import { type DoneSet, type Logged, titleOf, useLog } from "../../api/log";
import { useToday } from "../../api/profile";
import { Entries, markTouched, submitted } from "../../lib/form";
import { line } from "../../lib/format";
import { WORKOUT_TYPES } from "../../lib/vocabulary";
import { Field, Select, Submit } from "../../ui/fields";
import { IconButton } from "../../ui/Icon";
import { Confirm, Sheet } from "../../ui/Sheet";
import { AddExercise, SwapExercise } from "./ExercisePicker";
import { type Draft, measuresOf, repeated, useFigures } from "./figures";
import { SetButton } from "./LoggedSet";
import { easyKind } from "./parts";
import { ResultFields, readResult } from "./ResultFields";
import { SetFields } from "./SetFields";
import { useSetReading } from "./SetForm";

type Row = { set: DoneSet; open?: boolean };

const draftOf = ({ set }: Row): Draft => ({ name: set.id, set, measures: measuresOf(set) });
const newRow = (set: Draft["set"]): Row => ({
  set: { ...set, id: crypto.randomUUID() },
  open: true,
});

interface Props {
  workout?: Logged | Schema["LoggedWorkout"];
  /** The day that a new workout starts with. */
  date?: string;
  onClose: () => void;
}

/** Adds a workout for any day, or edits one. Only what was changed here is sent. */
export function WorkoutEditor({ workout: given, date, onClose }: Props) {
  const log = useLog();
  const today = useToday();
  const { read } = useFigures();
  const { readSets, refuse, withdraw, question } = useSetReading();
  const [workout] = useState<Logged | undefined>(
    () => (given && "version" in given && log.find(given.id, given)) || given,
  );
  const [newId] = useState(() => crypto.randomUUID());
  const [type, setType] = useState(workout?.type ?? "run");
  const [rows, setRows] = useState<Row[]>(workout?.sets.map((set) => ({ set })) ?? []);
  function changeRows(changed: Row[]) {
    setRows(changed);
    withdraw();
  }

  function save(form: Entries, typed: DoneSet[]) {
    const [day, title] = [form.text("day") ?? today, form.text("title")];
    const result = readResult(form, {
      ...workout,
      type,
      sets: rows.map(({ set }) => typed.find(({ id }) => id === set.id) ?? set),
    });
    if (!workout) {
      if (!typed.length && !result.duration_s && !result.distance_m) {
        return refuse("Enter a time, a distance or an exercise first.");
      }
      log.create({
        id: newId,
        started_at: day,
        type,
        title,
        completed: true,
        sets: typed,
        ...result,
      });
      return onClose();
    }
    for (const { id } of workout.sets) {
      if (!rows.some(({ set }) => set.id === id)) log.removeSet(workout, id);
    }
    const before = workout.sets.map((set) => JSON.stringify(set));
    for (const set of typed) if (!before.includes(JSON.stringify(set))) log.saveSet(workout, set);
    const changes = {
      ...form.edited({ type, title }),
      ...result,
      ...(!workout.completed && day < today && { completed: true }),
      // The same time of day, on the profile's clock.
      ...(day !== workout.local_date && { started_at: day + workout.started_at.slice(10, 19) }),
    };
    if (Object.keys(changes).length) log.change(workout, changes);
    onClose();
  }
  const submit = (form: Entries) =>
    readSets(form, rows.filter(({ open }) => open).map(draftOf), (sets) =>
      save(form, sets as DoneSet[]),
    );

  const last = rows.at(-1);
  return (
    <Sheet title={workout ? titleOf(workout) : "Add a workout"} onClose={onClose}>
      <form
        className="stack"
        onChange={(event) => {
          markTouched(event);
          withdraw();
        }}
        onSubmit={submitted(submit)}
      >
        <div className="pair">
          <Field
            label="Day"
            name="day"
            type="date"
            required
            min="1970-01-01"
            max={workout && workout.local_date > today ? workout.local_date : today}
            initial={workout?.local_date ?? date ?? today}
          />
          <Select
            label="Type"
            name="type"
            blank={null}
            options={[...WORKOUT_TYPES]}
            initial={type}
            onChange={({ target }) => setType(target.value as typeof type)}
          />
        </div>
        {rows.length > 0 && (
          <ol className="sets">
            {rows.map((row, at) => (
              <SetRow
                key={row.set.id}
                row={row}
                place={`set ${at + 1}`}
                onChange={(...changed) => changeRows(rows.toSpliced(at, 1, ...changed))}
              />
            ))}
          </ol>
        )}
        <div className="actions">
          {last && (
            <button
              type="button"
              onClick={({ currentTarget: { form } }) => {
                const set = last.open && form ? read(new Entries(form), draftOf(last)) : last.set;
                changeRows([...rows, newRow(repeated(set))]);
              }}
            >
              Add a set
            </button>
          )}
          <AddExercise onPick={(exercise) => changeRows([...rows, newRow({ exercise })])} />
        </div>
        <ResultFields initial={workout ?? {}} type={type} />
        <Field label="Name" name="title" initial={workout?.title} maxLength={200} />
        {question}
        <Submit>Save workout</Submit>
      </form>
      {workout && (
        <Confirm
          risky
          label="Delete this workout"
          confirm="Delete it"
          action={async () => {
            log.remove(workout);
            onClose();
          }}
        >
          It leaves your log, your plots and your records.
        </Confirm>
      )}
    </Sheet>
  );
}

/** `onChange` takes the rows that replace this one: none, to remove it. */
function SetRow({
  row,
  place,
  onChange,
}: {
  row: Row;
  place: string;
  onChange: (...rows: Row[]) => void;
}) {
  const { set } = row;
  const kind = easyKind(set);
  const label = line(set.exercise, kind !== set.exercise.toLowerCase() && kind);
  if (!row.open) {
    return (
      <li className="row logged">
        <SetButton {...{ set, place, label }} onClick={() => onChange({ set, open: true })} />
      </li>
    );
  }
  return (
    <li className="editing">
      <fieldset aria-label={`${set.exercise}, ${place}`}>
        <div className="row wrap">
          <strong className="grow">{label}</strong>
          <SwapExercise
            insteadOf={set.exercise}
            onPick={(exercise) => onChange({ ...row, set: { ...set, exercise } })}
          />
          <IconButton
            icon="bin"
            className="quiet"
            label={`Remove ${place}`}
            onClick={() => onChange()}
          />
        </div>
        <SetFields draft={draftOf(row)} />
      </fieldset>
    </li>
  );
}
