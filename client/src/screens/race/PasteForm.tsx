import { useState } from "react";
import { api, type Schema } from "../../api/client";
import { useToday } from "../../api/profile";
import { useWrite } from "../../api/write";
import { type Entries, submitted } from "../../lib/form";
import { useDraft } from "../../lib/stored";
import { Field, Submit } from "../../ui/fields";
import { Failure } from "../../ui/Loaded";
import { FieldChoice, readFieldChoice } from "./FieldChoice";

export function PasteForm({ onSaved }: { onSaved: (id: string) => void }) {
  // Made once, so that trying again cannot save the race twice.
  const [race_id] = useState(() => crypto.randomUUID());
  const [text, setText] = useDraft("splits");
  const save = useWrite(
    (body: Schema["RaceInput"]) =>
      api.PUT("/v1/races/{race_id}", { params: { path: { race_id } }, body }),
    () => {
      setText("");
      onSaved(race_id);
    },
  );
  const submit = (form: Entries) =>
    save.mutate({
      text: form.text("text"),
      location: form.text("location"),
      race_date: form.text("date"),
      ...readFieldChoice(form),
    });
  return (
    <form className="stack" onSubmit={submitted(submit)}>
      <label className="field">
        Your splits
        <textarea
          name="text"
          value={text}
          onChange={(event) => setText(event.target.value)}
          rows={5}
          required
          placeholder={"Running 1  00:04:32\n1000m SkiErg  00:04:25\n…"}
        />
      </label>
      <div className="pair">
        <Field label="Where" name="location" />
        <Field label="Date" name="date" type="date" max={useToday()} />
      </div>
      <FieldChoice />
      <Failure error={save.error} />
      <Submit busy={save.isPending}>Save and analyse</Submit>
    </form>
  );
}
