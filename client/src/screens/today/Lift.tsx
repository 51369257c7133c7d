import { useEffect, useRef, useState } from "react";
import { api, body, type Schema } from "../../api/client";
import { distance, line, number, span } from "../../lib/format";
import { Icon } from "../../ui/Icon";
import { Notes } from "../../ui/Screen";
import { measureOf, SetForm, type Typed } from "./SetForm";
import type { SessionControls } from "./session-controls";

type Amounts = Pick<Schema["PlannedSet"], "weight" | "reps" | "distance_m" | "duration_s">;

function inWords({ weight, reps, distance_m, duration_s }: Amounts, unit: string) {
  const amount = distance_m ? distance(distance_m) : duration_s && !reps ? span(duration_s) : null;
  const text = weight
    ? `${number(Math.abs(weight), 2)} ${unit} × ${amount ?? reps}`
    : (amount ?? `${reps} reps`);
  return text.replaceAll(" ", "\u00a0");
}

export function Lift({
  lift,
  part,
  session,
}: {
  lift: Schema["Prescription"];
  part: string;
  session: SessionControls;
}) {
  const { exercise, unit = "kg", sets = [] } = lift;
  const done = session.entriesOf(part);
  const last = done.at(-1);
  const [adding, setAdding] = useState(false);
  const toDo = last?.after ?? sets.slice(done.length);
  const [next = adding ? sets.at(-1) : undefined, ...later] = toDo;
  // The API's weights are negative for assistance; the machine's stack is not.
  const direction = lift.load === "assisted" ? -1 : 1;
  const describe = (amounts: Amounts) => inWords(amounts, unit);

  // The next step keeps the focus, and stays clear of the rest timer.
  const step = useRef<HTMLLIElement>(null);
  const acted = useRef(false);
  useEffect(() => {
    if (!acted.current) return;
    acted.current = false;
    if (document.activeElement === document.body) step.current?.querySelector("button")?.focus();
    step.current?.scrollIntoView({ block: "nearest" });
  });
  function act(change: () => void) {
    acted.current = true;
    change();
  }

  function log(planned: Schema["PlannedSet"], { weight, amount, rpe }: Typed) {
    const set = {
      set_type: planned.set_type,
      [`weight_${unit}`]: weight === null ? null : weight * direction,
      [measureOf(planned)]: amount,
      rpe,
    };
    const [id, loggedAt] = [crypto.randomUUID(), Date.now()];
    session.log({ id, part, sets: [{ exercise, ...set }], after: later }, planned.rest_s);
    setAdding(false);
    const targets = {
      target_weight_kg: planned.weight_kg,
      target_reps: planned.reps,
      target_rpe: planned.rpe,
    };
    body(
      api.POST("/v1/prescriptions/next-set", {
        body: { exercise, set: { ...set, ...targets }, remaining: later },
      }),
    ).then(
      (advice) => session.advise(id, advice, loggedAt),
      // With no signal, the remaining sets stay as planned.
      () => {},
    );
  }

  return (
    <section className="block main" aria-label={exercise}>
      <div className="row">
        <h3 className="grow">{exercise}</h3>
        <small>
          {line(
            lift.per_hand && "each hand",
            direction < 0 && "assistance",
            lift.deload && "deload",
          )}
        </small>
      </div>
      {!last && !!lift.warmup?.length && (
        <small>Warm up: {lift.warmup.map(describe).join(", ")}</small>
      )}
      <ol className="sets">
        {done.map((entry, index) => (
          <li key={entry.id} className="row logged">
            <Icon name="check" />
            <span className="grow">
              {entry.sets.map((set) =>
                line(
                  describe({
                    ...set,
                    weight: set[`weight_${unit}`],
                    duration_s: Number(set.duration_s),
                  }),
                  set.rpe && `RPE ${set.rpe}`,
                ),
              )}
            </span>
            <button
              type="button"
              className="small quiet"
              aria-label={`Undo set ${index + 1}`}
              onClick={() => act(() => session.undo(entry))}
            >
              Undo
            </button>
          </li>
        ))}
        <li ref={step}>
          {next ? (
            <SetForm
              planned={next}
              unit={unit}
              number={done.length + 1}
              onLog={(typed) => act(() => log(next, typed))}
            />
          ) : (
            <button type="button" className="small" onClick={() => act(() => setAdding(true))}>
              Add a set
            </button>
          )}
          {!!next?.plates?.length && (
            <small>
              Each side: {next.plates.join(" + ")} {lift.plate_unit}
            </small>
          )}
          {later.length > 0 && <small>Then {later.map(describe).join(", ")}</small>}
        </li>
      </ol>
      {last?.feedback && (
        <p className="notice" role="status">
          {last.feedback}
        </p>
      )}
      {!!lift.reasons?.length && (
        <details>
          <summary>Why this load</summary>
          <Notes items={lift.reasons} />
        </details>
      )}
    </section>
  );
}
