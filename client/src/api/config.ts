import { Explained } from "../lib/errors";

/** `hyrox-urls.json`, as `hyrox-coach deploy` writes it and the local stack serves it. */
interface Config {
  supabase_url: string;
  publishable_key: string;
  /** A function's address by the first segment after `/v1/`. Any other is on this origin. */
  routes: Record<string, string>;
  realtime?: boolean;
  demo?: boolean;
}

export let config: Config;

export async function loadConfig() {
  const reply = await fetch("hyrox-urls.json");
  const found = reply.ok ? await reply.json().catch(() => null) : null;
  if (!found?.supabase_url) throw new Explained("Put hyrox-urls.json beside index.html.");
  if (!found.publishable_key) throw new Explained("hyrox-urls.json has no publishable_key.");
  config = { routes: {}, ...found };
}

export function apiUrl(path: string): string {
  const segment = path.split(/[/?]/)[2] ?? "";
  return (config.routes[segment] ?? location.origin) + path;
}
