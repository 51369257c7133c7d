import { useEffect, useState } from "react";
import { clock } from "../../lib/format";

/** Counts down to a moment, so that it stays right through a reload or a locked screen. */
export function RestTimer({
  until,
  onChange,
}: {
  until: number;
  onChange: (until?: number) => void;
}) {
  const [, setTick] = useState(0);
  const left_s = Math.max(0, Math.ceil((until - Date.now()) / 1000));
  const over = left_s === 0;
  useEffect(() => {
    if (over) return void (navigator.userActivation?.hasBeenActive && navigator.vibrate?.(300));
    const timer = setInterval(() => setTick(Date.now()), 250);
    return () => clearInterval(timer);
  }, [over]);

  return (
    <div className="rest-timer row">
      <span role="status">{over ? "Rest is over" : "Rest"}</span>
      <strong className="grow" role="timer">
        {!over && clock(left_s)}
      </strong>
      <button
        type="button"
        className="small"
        data-repeats
        onClick={() => onChange(Math.max(until, Date.now()) + 30_000)}
      >
        +30 s
      </button>
      <button type="button" className="small" onClick={() => onChange(undefined)}>
        {over ? "Close" : "Skip"}
      </button>
    </div>
  );
}
