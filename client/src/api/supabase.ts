import { createClient, isAuthRetryableFetchError, type Session } from "@supabase/supabase-js";
import { useSyncExternalStore } from "react";
import { Explained, UNREACHABLE } from "../lib/errors";
import { forgetStored, OUTBOX, readStored, WORKOUT } from "../lib/stored";
import { config } from "./config";

const SESSION_KEY = "hyrox.session";
const UPLOAD_REFUSALS: Record<number, string> = {
  413: "It is too large.",
  415: "The coach cannot read this kind of file.",
};

export const supabase = createClient(config.supabase_url, config.publishable_key, {
  auth: { storageKey: SESSION_KEY },
});

function onAuthChange(notify: () => void) {
  const { data } = supabase.auth.onAuthStateChange(notify);
  return () => data.subscription.unsubscribe();
}

const readSession = () => localStorage.getItem(SESSION_KEY);
const parsed = (saved: string | null): Partial<Session> => JSON.parse(saved ?? "{}");

export const isSignedIn = (userId: string) => parsed(readSession()).user?.id === userId;

/** From the saved session, so that an athlete whose token expires offline stays signed in. */
export const useUser = () => parsed(useSyncExternalStore(onAuthChange, readSession)).user;

/** After a 401. A session that Auth will not renew is over. */
export async function renewSession(): Promise<boolean> {
  const { user } = parsed(readSession());
  const { error } = await supabase.auth.refreshSession();
  if (user && error && !isAuthRetryableFetchError(error) && error.status !== 429) {
    await signOut(user.id);
  }
  return !error;
}

/** Leaves nothing of the athlete's on the device but unsent work, which waits for their return. */
export async function signOut(userId: string, { keepUnsent = true } = {}) {
  const keep = keepUnsent && readStored(userId, OUTBOX) ? [OUTBOX, WORKOUT] : [];
  const { access_token = "" } = parsed(readSession());
  // The device goes first, so that signing out works with no signal.
  localStorage.removeItem(SESSION_KEY);
  forgetStored(userId, keep);
  await supabase.auth.signOut({ scope: "local" });
  location.hash = "";
  if (access_token) await supabase.auth.admin.signOut(access_token, "local");
}

/** Stores a file under a generated key, since Storage is strict about a key's characters. */
export async function upload(bucket: string, userId: string, file: File): Promise<string> {
  const path = `${userId}/${crypto.randomUUID()}`;
  const metadata = { name: file.name };
  const { error } = await supabase.storage.from(bucket).upload(path, file, { metadata });
  if (!error) return path;
  const status = Number(error.statusCode ?? error.status);
  const reason = status ? (UPLOAD_REFUSALS[status] ?? "Try again in a moment.") : UNREACHABLE;
  throw new Explained(`${file.name} was not uploaded. ${reason}`);
}
