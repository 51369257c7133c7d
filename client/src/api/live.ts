import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useUserId } from "../lib/stored";
import { config } from "./config";
import { supabase } from "./supabase";

const POLL_MS = 30_000;
const QUERIES_BY_TABLE = {
  document_uploads: ["documents"],
  training_plans: ["plan", "today"],
  workout_logs: ["plan", "today", "progress"],
};
const LIVE_QUERIES = Object.values(QUERIES_BY_TABLE).flat();

/** Shows what another device or a job changed: by Realtime while it is connected, else by polling. */
export function useLiveUpdates() {
  const client = useQueryClient();
  const userId = useUserId();
  useEffect(() => {
    let connected = false;
    const reload = (names: string[]) =>
      client.invalidateQueries({ predicate: ({ queryKey }) => names.includes(`${queryKey[0]}`) });
    const poll = setInterval(() => {
      if (!connected && !document.hidden) reload(LIVE_QUERIES);
    }, POLL_MS);
    if (config.realtime === false) return () => clearInterval(poll);

    const channel = supabase.channel(`athlete-${userId}`);
    for (const [table, names] of Object.entries(QUERIES_BY_TABLE)) {
      const rows = { schema: "public", table, filter: `user_id=eq.${userId}` };
      channel.on("postgres_changes", { event: "*", ...rows }, () => reload(names));
    }
    channel.subscribe((status) => {
      connected = status === "SUBSCRIBED";
      // Realtime does not replay what happened before it connected.
      if (connected) reload(LIVE_QUERIES);
    });
    return () => {
      clearInterval(poll);
      supabase.removeChannel(channel);
    };
  }, [client, userId]);
}
