import { type ReactNode, useState } from "react";
import { useProfile } from "../../api/profile";
import { Screen } from "../../ui/Screen";
import { AssessmentForm } from "../me/Assessment";
import { ProfileForm } from "../me/ProfileForm";

/** Takes an athlete who has no name yet through the profile and the assessment. */
export function Onboarding({ children }: { children: ReactNode }) {
  const profile = useProfile();
  const [step, setStep] = useState(profile.display_name ? "done" : "profile");
  const finish = () => setStep("done");
  if (step === "done") return children;
  if (step === "profile") {
    return (
      <Screen title="About you" above="Step 1 of 2">
        <p className="muted">Only your name is needed. The rest makes your workouts fit.</p>
        <ProfileForm firstTime onSaved={() => setStep("assessment")} />
      </Screen>
    );
  }
  const skip = (
    <button type="button" className="small" onClick={finish}>
      Skip
    </button>
  );
  return (
    <Screen title="Where you are now" above="Step 2 of 2" actions={skip}>
      <AssessmentForm onSaved={finish} />
    </Screen>
  );
}
