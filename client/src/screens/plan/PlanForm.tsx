import { api } from "../../api/client";
import { useProfile, useToday } from "../../api/profile";
import { usePost } from "../../api/write";
import { submitted } from "../../lib/form";
import { Field, Submit } from "../../ui/fields";
import { Failure } from "../../ui/Loaded";

export function PlanForm({ onDone }: { onDone?: () => void }) {
  const make = usePost(
    (race_date: string | null, header) =>
      api.POST("/v1/plans", { body: { race_date }, params: { header } }),
    onDone,
  );
  return (
    <form className="stack" onSubmit={submitted((form) => make.mutate(form.text("race_date")))}>
      <Field
        label="Race date"
        name="race_date"
        type="date"
        required
        min={useToday()}
        initial={useProfile().race_date}
      />
      <Failure error={make.error} />
      <Submit busy={make.isPending}>Make my plan</Submit>
    </form>
  );
}
