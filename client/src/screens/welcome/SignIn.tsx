import { type AuthError, isAuthRetryableFetchError } from "@supabase/supabase-js";
import { useState } from "react";
import { config } from "../../api/config";
import { supabase } from "../../api/supabase";
import { Explained, UNREACHABLE } from "../../lib/errors";
import { Field, Submit } from "../../ui/fields";
import { Failure } from "../../ui/Loaded";

type Login = { email: string; password: string };

const TAKEN = "That email already has an account. Sign in instead.";
const TOO_MANY = "That was too many tries. Wait a few minutes.";
const REFUSALS: Record<string, string> = {
  invalid_credentials: "That email and password do not match.",
  email_not_confirmed: "Open the link in the email we sent you, then sign in.",
  email_address_invalid: "Check the email address.",
  validation_failed: "Check the email address and the password.",
  user_already_exists: TAKEN,
  email_exists: TAKEN,
  weak_password: "Choose a password that is longer and harder to guess.",
  signup_disabled: "This coach is not taking new accounts.",
  over_request_rate_limit: TOO_MANY,
  over_email_send_rate_limit: TOO_MANY,
};

function explained(error: AuthError) {
  const message = isAuthRetryableFetchError(error) ? UNREACHABLE : REFUSALS[error.code ?? ""];
  return message ? new Explained(message) : error;
}

async function signIn(login: Login) {
  const { error } = await supabase.auth.signInWithPassword(login);
  if (error) throw explained(error);
}

async function signUp(login: Login) {
  const { data, error } = await supabase.auth.signUp(login);
  if (error) throw explained(error);
  if (!data.session) return "Open the link in the email we sent you, then sign in.";
}

async function signInAsDemo() {
  const reply = await fetch("demo-login", { method: "POST" }).catch(() =>
    Promise.reject(new Explained(UNREACHABLE)),
  );
  if (!reply.ok)
    throw new Explained("The demo athlete is only for the computer that runs the coach.");
  await signIn(await reply.json());
}

export function SignIn() {
  const [isNew, setIsNew] = useState(true);
  const [state, setState] = useState<{ busy?: boolean; error?: Error; next?: unknown }>({});

  function attempt(entering: Promise<unknown>) {
    setState({ busy: true });
    entering.then(
      (next) => setState({ next }),
      (error) => setState({ error }),
    );
  }

  return (
    <main className="screen welcome">
      <img src="icon.svg" alt="" width={56} height={56} />
      <h1>Your HYROX coach</h1>
      <p className="muted">Today’s workout, a plan to race day, and where your time goes.</p>
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          const data = new FormData(event.currentTarget);
          const login = { email: `${data.get("email")}`, password: `${data.get("password")}` };
          attempt(isNew ? signUp(login) : signIn(login));
        }}
      >
        <Field label="Email" name="email" type="email" autoComplete="email" required />
        <Field
          label="Password"
          name="password"
          type="password"
          autoComplete={isNew ? "new-password" : "current-password"}
          minLength={isNew ? 8 : undefined}
          required
        />
        <Failure error={state.error} />
        {typeof state.next === "string" && (
          <p className="notice" role="status">
            {state.next}
          </p>
        )}
        <Submit busy={state.busy}>{isNew ? "Create account" : "Sign in"}</Submit>
        <button type="button" className="quiet" onClick={() => setIsNew(!isNew)}>
          {isNew ? "I already have an account" : "I am new here"}
        </button>
      </form>
      {config.demo && (
        <button type="button" disabled={state.busy} onClick={() => attempt(signInAsDemo())}>
          Try the demo athlete
        </button>
      )}
      <small>Not medical advice. Not affiliated with HYROX.</small>
    </main>
  );
}
