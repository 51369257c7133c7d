import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, body } from "../../api/client";
import { useProfile, useProfileChange } from "../../api/profile";
import { signOut } from "../../api/supabase";
import { number } from "../../lib/format";
import { useUserId } from "../../lib/stored";
import { Toggle } from "../../ui/fields";
import { Failure } from "../../ui/Loaded";
import { Card } from "../../ui/Screen";
import { Confirm } from "../../ui/Sheet";

export function Privacy() {
  const userId = useUserId();
  const profile = useProfile();
  const change = useProfileChange();
  const exported = useMutation({ mutationFn: () => body(api.GET("/v1/account/export")) });
  const { data: zip, reset } = exported;
  useEffect(() => {
    if (!zip) return;
    const timer = setTimeout(reset, Math.max(60_000, Date.parse(zip.expires_at) - Date.now()));
    return () => clearTimeout(timer);
  }, [zip, reset]);
  const [unsaved, setUnsaved] = useState<Record<string, boolean>>({});
  const consent = (name: "training_consent" | "cycle_tracking") => ({
    checked: unsaved[name] ?? profile[name] ?? false,
    onChange({ target }: React.ChangeEvent<HTMLInputElement>) {
      const switched = { [name]: target.checked };
      setUnsaved({ ...unsaved, ...switched });
      change.mutate(switched, { onSettled: () => setUnsaved({}) });
    },
  });

  async function deleteAccount() {
    const { ids, notice } = (await body(api.DELETE("/v1/account"))).training_exports;
    if (ids.length && notice) alert(notice);
    await signOut(userId, { keepUnsent: false });
  }

  return (
    <>
      <Card title="Consent">
        <Toggle label="Help train the coach" {...consent("training_consent")}>
          Your chats may be used to tune the model, with names and contact details removed.
        </Toggle>
        <Toggle label="Track my cycle" {...consent("cycle_tracking")}>
          Check-ins also ask for your phase and symptoms.
        </Toggle>
        <Failure error={change.error} />
      </Card>
      <Card title="Your data">
        <p className="muted">Everything that you own, files included, as a zip.</p>
        {zip ? (
          <a className="button primary" href={zip.url} download>
            Download ({number(Math.ceil(zip.size_bytes / 1000))} kB)
          </a>
        ) : (
          <button type="button" disabled={exported.isPending} onClick={() => exported.mutate()}>
            {exported.isPending ? "Packing…" : "Export my data"}
          </button>
        )}
        <Failure error={exported.error} />
        <Confirm risky label="Delete my account" confirm="Delete everything" action={deleteAccount}>
          Your sign-in, chats, workouts and files are deleted for good. This cannot be undone.
        </Confirm>
      </Card>
    </>
  );
}
