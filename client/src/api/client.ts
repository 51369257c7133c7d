import createClient from "openapi-fetch";
import { Explained, UNEXPLAINED, UNREACHABLE } from "../lib/errors";
import { apiUrl } from "./config";
import type { components, paths } from "./schema";
import { renewSession, supabase } from "./supabase";

export type Schema = components["schemas"];

/** A refusal by the API, or by a gateway before it, which has no `message` for the athlete. */
export class ApiError extends Explained {
  constructor(
    readonly status: number,
    readonly problem: Partial<Schema["Problem"]> & { preview?: unknown },
  ) {
    super((problem.code && problem.message) || UNEXPLAINED);
  }
}

/** Whether sending the same request again would be refused again. */
export function isFinal(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status < 500 && ![401, 408, 429].includes(error.status);
}

/** `fetch` for a `/v1` path: finds its function, adds the token and throws on a refusal. */
export async function send(input: RequestInfo | URL, init?: RequestInit, asUser?: string) {
  const request = new Request(input, init);
  const { pathname, search } = new URL(request.url);
  const { method, signal } = request;
  const body = method === "GET" ? undefined : await request.arrayBuffer();

  async function attempt() {
    const { session } = (await supabase.auth.getSession()).data;
    if (!session || (asUser && session.user.id !== asUser)) throw new Explained(UNREACHABLE);
    const headers = new Headers(request.headers);
    headers.set("Authorization", `Bearer ${session.access_token}`);
    return fetch(apiUrl(pathname + search), { method, headers, body, signal }).catch((error) =>
      Promise.reject(signal.aborted ? error : new Explained(UNREACHABLE)),
    );
  }

  let reply = await attempt();
  if (reply.status === 401 && (await renewSession())) reply = await attempt();
  if (!reply.ok) throw new ApiError(reply.status, await reply.json().catch(() => ({})));
  return reply;
}

export const api = createClient<paths>({ baseUrl: location.origin, fetch: (to) => send(to) });

export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

export function bodyOrNull<T>(call: Promise<{ data?: T }>): Promise<T | null> {
  return body(call).catch((error) =>
    error instanceof ApiError && error.status === 404 ? null : Promise.reject(error),
  );
}

type Page<T> = { items: T[]; next_cursor?: string | null };

export async function allPages<T>(
  get: (options: { params: { query: { cursor?: string } } }) => Promise<{ data?: Page<T> }>,
): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await body(get({ params: { query: { cursor } } }));
    items.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}
