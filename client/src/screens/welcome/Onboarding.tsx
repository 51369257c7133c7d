import { type ReactNode, useEffect } from "react";
import { useProfile } from "../../api/profile";
import { signOut } from "../../api/supabase";
import { useStored, useUserId } from "../../lib/stored";
import { Screen } from "../../ui/Screen";
import { AssessmentForm } from "../me/Assessment";
import { ProfileForm } from "../me/ProfileForm";

/** Takes an athlete who has no name yet through the profile and the assessment. */
export function Onboarding({ children }: { children: ReactNode }) {
  const userId = useUserId();
  const isNew = !useProfile().display_name;
  // On the device, so that a reload comes back to the same step.
  const [step, setStep] = useStored<"profile" | "assessment">("onboarding");
  useEffect(() => {
    if (isNew) setStep("profile");
  }, [isNew, setStep]);
  const action = (label: string, onClick: () => void) => (
    <button key={label} type="button" className="small" onClick={onClick}>
      {label}
    </button>
  );

  if (isNew || step === "profile") {
    return (
      <Screen
        title="About you"
        above="Step 1 of 2"
        actions={action("Sign out", () => signOut(userId))}
      >
        <p className="muted">Only your name is needed. The rest makes your workouts fit.</p>
        <ProfileForm firstTime onSaved={() => setStep("assessment")} />
      </Screen>
    );
  }
  if (!step) return children;
  const finish = () => setStep(null);
  return (
    <Screen
      title="Where you are now"
      above="Step 2 of 2"
      actions={[action("Back", () => setStep("profile")), action("Skip", finish)]}
    >
      <AssessmentForm onSaved={finish} />
    </Screen>
  );
}
