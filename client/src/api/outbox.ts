// Writes that must not be lost to a bad signal. Each goes to an address that the app chose, so
// sending one twice does no harm, and those for one address wait as a single write.
import { OUTBOX, readStored, useStored, useUserId, writeStored } from "../lib/stored";
import { ApiError, isFinal, type Schema, send } from "./client";
import { noteWarnings } from "./warnings";
import { type Known, merged, without } from "./workout-merge";

const TIMEOUT_MS = 20_000;

export interface Write {
  id: string;
  method: "PUT" | "PATCH" | "DELETE";
  path: string;
  label: string;
  body?: object;
  /** Of a workout in progress, which is merged with the server's copy. */
  known?: Known;
  /** Why the server will not take it. It stays until the athlete corrects or discards it. */
  refusal?: string;
}

const read = (userId: string) => readStored<Write[]>(userId, OUTBOX) ?? [];

export const isUnsent = (userId: string, path: string) =>
  read(userId).some((write) => write.path === path);

function change(userId: string, edit: (writes: Write[]) => Write[]) {
  const writes = edit(read(userId));
  writeStored(userId, OUTBOX, writes.length ? writes : null);
}

export function useOutbox() {
  const userId = useUserId();
  const [writes] = useStored<Write[]>(OUTBOX);
  return {
    writes: writes ?? [],
    queue: (write: Omit<Write, "id">) =>
      change(userId, (all) => {
        const replaced = all.find(({ path }) => path === write.path);
        const earlier = replaced?.method === write.method ? replaced : undefined;
        const body = write.body && { ...earlier?.body, ...write.body };
        const known = earlier?.known ?? write.known;
        const others = all.filter((each) => each !== replaced);
        return [...others, { ...write, body, known, id: crypto.randomUUID() }];
      }),
    discard: (id: string) => change(userId, (all) => all.filter((write) => write.id !== id)),
  };
}

/** Sends the waiting writes in order, and throws at the first that has to wait longer. */
export function flush(userId: string, onSent: () => Promise<void>) {
  const next = () => read(userId).find((write) => !write.refusal);
  // One sender across tabs, or an older write could land last.
  return navigator.locks.request(`outbox-${userId}`, async () => {
    for (let write = next(); write; write = next()) {
      const { id } = write;
      const refusal = await deliver(write, userId);
      if (!refusal) await onSent();
      change(userId, (all) =>
        all.flatMap((each) => (each.id !== id ? each : refusal ? { ...each, refusal } : [])),
      );
    }
  });
}

async function deliver(write: Write, userId: string) {
  const headers = { "Content-Type": "application/json" };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  /** The reply's JSON, or null if nothing is at the address. */
  const call = (method: string, body?: object) =>
    send(write.path, { method, headers, signal, body: JSON.stringify(body) }, userId).then(
      (reply) => (reply.status === 204 ? null : reply.json()),
      (error) =>
        !body && error instanceof ApiError && error.status === 404 ? null : Promise.reject(error),
    );
  try {
    const reply = write.known
      ? await saveWorkout(write, write.known, userId, call)
      : await call(write.method, write.body);
    noteWarnings(userId, write.path, reply);
  } catch (error) {
    if (isFinal(error)) return error.message;
    throw error;
  }
}

async function saveWorkout(
  { path, body }: Write,
  known: Known,
  userId: string,
  call: (method: string, body?: object) => Promise<Schema["SavedWorkout"] | null>,
) {
  const own = body as Schema["WorkoutEntry"];
  const sets = own.sets ?? [];
  // By address, since a newer write may have taken this one's place.
  const note = (known: Known) =>
    change(userId, (all) =>
      all.map((each) => (each.path === path && each.known ? { ...each, known } : each)),
    );
  const workout = merged(own, known, await call("GET"));
  const unsure = known.unsure ?? [];
  note({ ...known, unsure: [...unsure, ...without(sets, [...known.base, ...unsure])] });
  const reply = await (workout ? call("PUT", workout) : call("DELETE"));
  note({ base: sets });
  return reply;
}
