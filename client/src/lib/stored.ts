// JSON kept on the device, apart for each athlete who signs in on it.
import { createContext, use, useCallback, useMemo, useSyncExternalStore } from "react";

export const OUTBOX = "outbox";
export const WORKOUT = "workout";

export const UserIdContext = createContext("");
export const useUserId = () => use(UserIdContext);

export const storageKey = (userId: string, name: string) => `hyrox.${userId}.${name}`;

export function readStored<T>(userId: string, name: string): T | null {
  return JSON.parse(localStorage.getItem(storageKey(userId, name)) ?? "null");
}

export function writeStored(userId: string, name: string, value: unknown) {
  if (value === null) localStorage.removeItem(storageKey(userId, name));
  else localStorage.setItem(storageKey(userId, name), JSON.stringify(value));
  // The browser tells only the other tabs.
  dispatchEvent(new Event("storage"));
}

export function forgetStored(userId: string, keep: string[]) {
  const prefix = storageKey(userId, "");
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(prefix) && !keep.includes(key.slice(prefix.length))) {
      localStorage.removeItem(key);
    }
  }
}

function subscribe(notify: () => void) {
  addEventListener("storage", notify);
  return () => removeEventListener("storage", notify);
}

/** Text that is being typed, which outlasts its screen and a reload. */
export function useDraft(name: string) {
  const [text, set] = useStored<string>(`draft.${name}`);
  return [text ?? "", (next: string) => set(next || null)] as const;
}

export function useStored<T>(name: string) {
  const userId = useUserId();
  const key = storageKey(userId, name);
  const text = useSyncExternalStore(subscribe, () => localStorage.getItem(key));
  const value = useMemo<T | null>(() => JSON.parse(text ?? "null"), [text]);
  const set = useCallback((next: T | null) => writeStored(userId, name, next), [userId, name]);
  return [value, set] as const;
}
