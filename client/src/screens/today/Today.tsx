import { queryOptions, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link } from "wouter";
import { api, body, type Schema } from "../../api/client";
import { useProfile, useToday } from "../../api/profile";
import { addDays, daysBetween, longDay } from "../../lib/dates";
import { count } from "../../lib/format";
import { Loaded, Loading } from "../../ui/Loaded";
import { Empty, Screen } from "../../ui/Screen";
import { Hold } from "./Hold";
import { Readiness } from "./Readiness";
import { useCurrentSession } from "./session";
import { Workout } from "./Workout";

const dayQuery = (date: string) =>
  queryOptions({
    queryKey: ["today", date],
    queryFn: () => body(api.GET("/v1/today", { params: { query: { date } } })),
  });

export function Today() {
  const date = useToday();
  const { race_date, hold } = useProfile();
  const client = useQueryClient();
  // Tomorrow may start with no signal.
  useEffect(() => {
    client.prefetchQuery({ ...dayQuery(addDays(date, 1)), staleTime: 3600_000 });
  }, [client, date]);

  const toGo = race_date ? daysBetween(date, race_date) : -1;
  const countdown = toGo >= 0 && (
    <span className="tag">{toGo ? `${count(toGo, "day")} to race` : "Race day"}</span>
  );
  return (
    <Screen title="Today" above={longDay(date)} actions={countdown}>
      <Loaded query={useQuery(dayQuery(date))}>
        {(today) =>
          hold || today.status === "hold" ? (
            <Hold reason={today.status === "hold" ? today.reason : undefined} />
          ) : (
            <>
              <Readiness readiness={today.readiness} />
              <Training today={today} />
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Training({ today }: { today: Schema["Today"] }) {
  const { session, isLoading, isOpen, stop, reopen } = useCurrentSession(today);
  if (isLoading) return <Loading />;
  const justDone = session && session.today.workout?.id === today.workout?.id;
  const [day, open] = isOpen && session ? [session.today, session] : [today, null];
  if (day.workout && (open || (today.status === "ready" && !justDone))) {
    return <Workout today={day} workout={day.workout} session={open} stop={stop} />;
  }
  const resting = today.status === "rest" && !session;
  return (
    <section className="card">
      <Empty icon={resting ? "today" : "check"} title={resting ? "Rest day" : "Done for today"}>
        {session ? "Your workout is logged." : today.reason}
      </Empty>
      {session && (
        <button type="button" onClick={reopen}>
          Edit workout
        </button>
      )}
      {resting && (
        <Link className="button" to="/plan">
          See the week
        </Link>
      )}
      {today.next && (
        <p className="notice">
          Next: <strong>{today.next.title}</strong>, {longDay(today.next.date)}
        </p>
      )}
    </section>
  );
}
