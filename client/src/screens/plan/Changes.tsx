import { api, type Schema } from "../../api/client";
import { useToday } from "../../api/profile";
import { usePost, useWrite } from "../../api/write";
import { type Entries, submitted } from "../../lib/form";
import { Field, Submit, Toggle } from "../../ui/fields";
import { Failure } from "../../ui/Loaded";
import { Card, Notes } from "../../ui/Screen";

export function usePlanChange(onDone: () => void) {
  return usePost(
    (body: Schema["ChangeRequest"], header) =>
      api.POST("/v1/plans/current/changes", { body, params: { header } }),
    onDone,
  );
}

export function Changes({ changes }: { changes: Schema["PlanChange"][] }) {
  const undo = useWrite((change_id: string) =>
    api.DELETE("/v1/plans/current/changes/{change_id}", { params: { path: { change_id } } }),
  );
  if (!changes.length) return null;
  return (
    <Card title="Changes">
      <Failure error={undo.error} />
      <ul className="list">
        {changes.map(({ id, summary, reason, effects, undoable }) => (
          <li key={id} className="change">
            <div className="row wrap">
              <span className="grow">
                {summary}
                {reason !== summary && <small>{reason}</small>}
              </span>
              {undoable && (
                <button
                  type="button"
                  className="small"
                  disabled={undo.isPending}
                  onClick={() => undo.mutate(id)}
                >
                  Undo
                </button>
              )}
            </div>
            {effects.length > 0 && (
              <details>
                <summary>What it changed</summary>
                <Notes items={effects} />
              </details>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function TimeOffForm({ onDone }: { onDone: () => void }) {
  const change = usePlanChange(onDone);
  const today = useToday();
  const save = (form: Entries) =>
    change.mutate({
      type: form.has("ill") ? "illness" : "time_off",
      date: form.text("from"),
      to_date: form.text("to"),
    });
  return (
    <form className="stack" onSubmit={submitted(save)}>
      <div className="pair">
        <Field label="First day" name="from" type="date" min={today} initial={today} required />
        <Field label="Last day" name="to" type="date" min={today} required />
      </div>
      <Toggle label="I am ill" name="ill">
        The days after it will be short and easy.
      </Toggle>
      <Failure error={change.error} />
      <Submit busy={change.isPending}>Clear these days</Submit>
    </form>
  );
}
