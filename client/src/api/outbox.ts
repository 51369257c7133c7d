// Writes that must not be lost to a bad signal. Each goes to an address that the app chose, so
// sending one twice does no harm.
import { shortDay } from "../lib/dates";
import { OUTBOX, readStored, useStored, useUserId, writeStored } from "../lib/stored";
import { ApiError, isFinal, type Schema, send } from "./client";
import { dropCopy, keepCopy } from "./copies";
import { byId, isWholeWorkout } from "./upgrade";
import { noteWarnings } from "./warnings";

const TIMEOUT_MS = 20_000;

export interface Write {
  id: string;
  /** A PUT of a workout only creates it. Its sets and fields change one write at a time. */
  method: "PUT" | "PATCH" | "DELETE";
  path: string;
  label: string;
  body?: object;
  /** Fields that the app filled in. They give way to those of a workout finished elsewhere. */
  offered?: object;
  /** Why the server will not take it. It stays until the athlete corrects or discards it. */
  refusal?: string;
}

/** The ids in a workout's or a set's address. */
export function idsIn(path: string) {
  const [, workoutId, setId] = path.match(/^\/v1\/workouts\/([^/]+)(?:\/sets\/(.+))?$/) ?? [];
  return { workoutId, setId };
}

export const workoutPath = (id: string) => `/v1/workouts/${id}`;

const read = (userId: string) => readStored<Write[]>(userId, OUTBOX) ?? [];

function change(userId: string, edit: (writes: Write[]) => Write[]) {
  const writes = edit(read(userId));
  writeStored(userId, OUTBOX, writes.length ? writes : null);
}

/** A deletion makes earlier writes pointless. An edit joins the write that it edits, in its place. */
function withWrite(all: Write[], write: Write) {
  if (write.method === "DELETE") {
    return [...all.filter(({ path }) => !path.startsWith(write.path)), write];
  }
  const at = all.findLastIndex(
    (each) => each.path === write.path && each.method === write.method && !isWholeWorkout(each),
  );
  if (at < 0 || write.offered) return [...all, write];
  const { body, offered } = all[at] as Write;
  return all.with(at, { ...write, offered, body: { ...body, ...write.body } });
}

export function useOutbox() {
  const userId = useUserId();
  const [writes] = useStored<Write[]>(OUTBOX);
  return {
    writes: writes ?? [],
    queue: (write: Omit<Write, "id">) =>
      change(userId, (all) => withWrite(all, { ...write, id: crypto.randomUUID() })),
    discard: (id: string) => change(userId, (all) => all.filter((write) => write.id !== id)),
  };
}

/** Sends the waiting writes in order, and throws at the first that has to wait longer. */
export function flush(userId: string, reload: () => Promise<void>) {
  const waiting = () => read(userId).filter((write) => !write.refusal);
  // One sender across tabs, or an older write could land last.
  return navigator.locks.request(`outbox-${userId}`, async () => {
    let stale = false;
    for (let [write] = waiting(); write; [write] = waiting()) {
      const { id } = write;
      const { left = [], unfinished } = await deliver(write, userId);
      stale ||= !unfinished;
      // Before the last write goes, so that no screen falls back to what it showed before.
      if (stale && waiting().every((each) => each.id === id)) {
        await reload();
        stale = false;
      }
      change(userId, (all) => all.flatMap((each) => (each.id === id ? left : each)));
    }
  });
}

interface Outcome {
  /** What takes the write's place in the outbox. */
  left?: Write[];
  /** It went to a workout in progress, which no other screen counts yet. */
  unfinished?: boolean;
}

async function deliver(write: Write, userId: string): Promise<Outcome> {
  const { method, path, label } = write;
  const { workoutId, setId } = idsIn(path);
  try {
    if (isWholeWorkout(write)) return { left: byId(write, await call(userId, "GET", path)) };
    const creates = method === "PUT" && workoutId && !setId;
    const reply = await (creates ? create : write.offered ? offer : plain)(userId, write);
    const texts = reply?.warnings?.map((each) =>
      typeof each === "string" ? each : `${label}, ${shortDay(reply.local_date)}: ${each.detail}`,
    );
    noteWarnings(userId, workoutId ? workoutPath(workoutId) : path, texts ?? []);
    if (!workoutId) return {};
    if (reply) keepCopy(userId, reply);
    else dropCopy(userId, workoutId);
    return { unfinished: method !== "PATCH" && reply?.completed === false };
  } catch (error) {
    if (!isFinal(error)) throw error;
    if (error.status !== 410 || !workoutId) return { left: [{ ...write, refusal: error.message }] };
    const onlySet = error.problem.code === "set_deleted";
    if (!onlySet) dropCopy(userId, workoutId);
    noteWarnings(userId, `${onlySet ? path : workoutPath(workoutId)}#deleted`, [
      `${onlySet ? `A set of ${label}` : label} was deleted elsewhere, so your changes to it were not saved.`,
    ]);
    return {};
  }
}

const plain = (userId: string, { method, path, body }: Write) => call(userId, method, path, body);

async function offer(userId: string, write: Write): Promise<Reply | null> {
  const saved = await call(userId, "GET", write.path);
  if (!saved) return plain(userId, write);
  const open = Object.entries(write.offered ?? {}).filter(
    ([field]) => !saved.completed || saved[field as keyof Reply] == null,
  );
  const body = { ...Object.fromEntries(open), ...write.body };
  return call(userId, "PATCH", write.path, body, { "If-Match": `"${saved.version}"` }).catch(
    (error) => (isStale(error) ? offer(userId, write) : Promise.reject(error)),
  );
}

const isStale = (error: unknown) => error instanceof ApiError && error.status === 412;

/** Another device may have begun it, or the coach may have saved it hours before it began. */
async function create(userId: string, { path, body }: Write) {
  try {
    return await call(userId, "PUT", path, body, { "If-None-Match": "*" });
  } catch (error) {
    if (!isStale(error)) throw error;
    const saved = await call(userId, "GET", path);
    if (!saved || saved.completed || saved.sets.length) return saved;
    return call(userId, "PATCH", path, { started_at: (body as Schema["WorkoutEntry"]).started_at });
  }
}

type Reply = Schema["LoggedWorkout"] &
  Partial<Pick<Schema["SavedWorkout" | "SavedCheckIn"], "warnings">>;

/** The reply's JSON, or null if there is nothing to read or to delete. */
async function call(userId: string, method: string, path: string, body?: object, more?: object) {
  const headers = { "Content-Type": "application/json", ...more };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const reply = await send(path, { method, headers, signal, body: JSON.stringify(body) }, userId);
    return reply.status === 204 ? null : ((await reply.json()) as Reply);
  } catch (error) {
    if (!body && error instanceof ApiError && [404, 410].includes(error.status)) return null;
    throw error;
  }
}
