import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useOfflineDays } from "../api/live";
import { flush, useOutbox } from "../api/outbox";
import { useWarnings } from "../api/warnings";
import { reloadAll } from "../api/write";
import { count } from "../lib/format";
import { useUserId } from "../lib/stored";

const RETRY_MS = 10_000;

/** Keeps sending the outbox, and says what is still waiting, was refused or looks wrong. */
export function OutboxStatus() {
  const userId = useUserId();
  const client = useQueryClient();
  const { writes, discard } = useOutbox();
  const warnings = useWarnings();
  const [stuck, setStuck] = useState(false);
  const waiting = writes.filter((write) => !write.refusal);
  const queued = waiting.map(({ id }) => id).join();
  useOfflineDays();

  useEffect(() => {
    if (!queued) return setStuck(false);
    const attempt = () => flush(userId, () => reloadAll(client)).catch(() => setStuck(true));
    attempt();
    const timer = setInterval(attempt, RETRY_MS);
    addEventListener("online", attempt);
    return () => {
      clearInterval(timer);
      removeEventListener("online", attempt);
    };
  }, [queued, userId, client]);

  return (
    <div className="banners" role="status">
      {stuck && queued && (
        <p className="notice">
          Saved on this device. {count(waiting.length, "change")} will be sent when you are back
          online.
        </p>
      )}
      {writes
        .filter((write) => write.refusal)
        .map(({ id, label, refusal }) => (
          <p key={id} className="notice bad row wrap">
            <span className="grow">
              {label} was not saved. {refusal}
            </span>
            <button type="button" className="small" onClick={() => discard(id)}>
              Discard
            </button>
          </p>
        ))}
      {warnings.map(({ text, dismiss }, index) => (
        <p key={index} className="notice bad row wrap">
          <span className="grow">{text}</span>
          <button type="button" className="small" onClick={dismiss}>
            Dismiss
          </button>
        </p>
      ))}
    </div>
  );
}
