import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { allPages, api, type Schema } from "../../api/client";
import { useWrite } from "../../api/write";
import { fullDay } from "../../lib/dates";
import { submitted } from "../../lib/form";
import { Field, Submit } from "../../ui/fields";
import { IconButton } from "../../ui/Icon";
import { Failure, Loaded } from "../../ui/Loaded";
import { Empty } from "../../ui/Screen";
import { Confirm, Sheet } from "../../ui/Sheet";

export function Memories() {
  const memories = useQuery({
    queryKey: ["memories"],
    queryFn: () => allPages((page) => api.GET("/v1/memories", page)),
  });
  return (
    <section className="card">
      <Loaded query={memories}>
        {(items) =>
          items.length ? (
            <ul className="list">
              {items.map((memory) => (
                <Memory key={memory.id} memory={memory} />
              ))}
            </ul>
          ) : (
            <Empty icon="coach" title="Nothing remembered yet">
              What you tell the coach about yourself shows here, for you to correct or remove.
            </Empty>
          )
        }
      </Loaded>
    </section>
  );
}

function Memory({ memory: { id, text, date } }: { memory: Schema["MemoryItem"] }) {
  const [editing, setEditing] = useState(false);
  const params = { path: { id } };
  const edit = useWrite(
    (text: string) => api.PATCH("/v1/memories/{id}", { params, body: { text } }),
    () => setEditing(false),
  );
  return (
    <li className="row wrap">
      <span className="grow">
        {text}
        <small>{fullDay(date)}</small>
      </span>
      <IconButton
        icon="edit"
        className="quiet"
        label="Correct this"
        onClick={() => setEditing(true)}
      />
      <Confirm
        compact
        label="Forget this"
        confirm="Forget it"
        action={() => api.DELETE("/v1/memories/{id}", { params })}
      >
        {text}
      </Confirm>
      {editing && (
        <Sheet title="Correct this" onClose={() => setEditing(false)}>
          <form
            className="stack"
            onSubmit={submitted((form) => edit.mutate(form.text("text") ?? ""))}
          >
            <Field label="What the coach should remember" name="text" required initial={text} />
            <Failure error={edit.error} />
            <Submit busy={edit.isPending}>Save</Submit>
          </form>
        </Sheet>
      )}
    </li>
  );
}
