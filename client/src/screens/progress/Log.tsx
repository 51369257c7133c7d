import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, body, type Schema } from "../../api/client";
import { useLog } from "../../api/log";
import { longDay, shortDay } from "../../lib/dates";
import { distance, line, minutes, named } from "../../lib/format";
import { Icon } from "../../ui/Icon";
import { Card } from "../../ui/Screen";
import { Confirm, Sheet } from "../../ui/Sheet";

type Workout = Schema["LoggedWorkout"];

const PAGE = 5;

const titleOf = ({ title, type }: Workout) => title ?? named(type);
const figures = ({ duration_s, distance_m, rpe }: Workout) =>
  line(duration_s && minutes(duration_s), distance_m && distance(distance_m), rpe && `RPE ${rpe}`);

export function Log() {
  const log = useInfiniteQuery({
    queryKey: ["progress", "log"],
    queryFn: ({ pageParam: cursor }) =>
      body(
        api.GET("/v1/workouts", { params: { query: { completed: true, limit: PAGE, cursor } } }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
  });
  const { isRemoved, remove } = useLog();
  const [openId, setOpenId] = useState<string>();
  const pages = log.data?.pages ?? [];
  const workouts = pages.flatMap(({ items }) => items).filter(({ id }) => !isRemoved(id));
  const open = workouts.find(({ id }) => id === openId);
  if (!workouts.length) return null;
  return (
    <Card title="Your log">
      <ul className="list">
        {workouts.map((workout) => (
          <li key={workout.id}>
            <button type="button" className="plain row" onClick={() => setOpenId(workout.id)}>
              <span className="grow">
                <strong>{titleOf(workout)}</strong>
                <small>{line(shortDay(workout.local_date), figures(workout))}</small>
              </span>
              <Icon name="next" />
            </button>
          </li>
        ))}
      </ul>
      {log.hasNextPage && (
        <button type="button" onClick={() => log.fetchNextPage({ cancelRefetch: false })}>
          Show earlier
        </button>
      )}
      {open && (
        <Sheet title={titleOf(open)} onClose={() => setOpenId(undefined)}>
          <p className="eyebrow">{line(longDay(open.local_date), figures(open))}</p>
          <Sets sets={open.sets} />
          {open.notes && <p className="notice">{open.notes}</p>}
          <Confirm
            risky
            label="Delete this workout"
            confirm="Delete it"
            action={async () => remove(open)}
          >
            It leaves your log, your plots and your records.
          </Confirm>
        </Sheet>
      )}
    </Card>
  );
}

function Sets({ sets }: { sets: Workout["sets"] }) {
  return [...new Set(sets.map(({ exercise }) => exercise))].map((name) => (
    <div key={name} className="block main">
      <h3>{name}</h3>
      <ul>
        {sets
          .filter(({ exercise }) => exercise === name)
          .map(({ text, set_type, rpe }, index) => (
            <li key={index}>
              {text}{" "}
              <span className="muted">
                {line(set_type === "warmup" && "warm-up", rpe && `RPE ${rpe}`)}
              </span>
            </li>
          ))}
      </ul>
    </div>
  ));
}
