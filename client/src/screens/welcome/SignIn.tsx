import { useState } from "react";
import { config } from "../../api/config";
import { supabase } from "../../api/supabase";
import { Field, Submit } from "../../ui/fields";
import { Failure } from "../../ui/Loaded";

type Login = { email: string; password: string };

async function signIn(login: Login) {
  const { error } = await supabase.auth.signInWithPassword(login);
  if (error?.code === "invalid_credentials")
    throw new Error("That email and password do not match.");
  if (error) throw error;
}

async function signUp(login: Login) {
  const { data, error } = await supabase.auth.signUp(login);
  if (error) throw error;
  if (!data.session) return "Open the link in the email we sent you, then sign in.";
}

async function signInAsDemo() {
  const reply = await fetch("demo-login", { method: "POST" });
  if (!reply.ok) throw new Error("The demo athlete is only for the computer that runs the coach.");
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
