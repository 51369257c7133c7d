import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, body, type Schema } from "../../api/client";
import { useDistanceUnits } from "../../api/profile";
import { shortDay } from "../../lib/dates";
import { clock, METRES_IN, paceIn } from "../../lib/format";
import { Loaded } from "../../ui/Loaded";
import { Card, Notes } from "../../ui/Screen";
import { Plot } from "./Plot";
import { Records } from "./Records";

export type Period = 28 | 84 | 365 | "all";

export function Lifts({ days }: { days: Period }) {
  const [chosen, choose] = useState<string>();
  const logged = useQuery({
    queryKey: ["progress", "exercises"],
    queryFn: () => body(api.GET("/v1/progress/exercises")),
  });
  const keys = logged.data?.items.map(({ exercise_key }) => exercise_key);
  // The chosen one may have left the log since.
  const name = keys?.find((key) => key === chosen) ?? keys?.[0];
  const history = useQuery({
    queryKey: ["progress", "exercise", name, days],
    queryFn: name
      ? () =>
          body(
            api.GET("/v1/progress/exercises/{name}", {
              params: { path: { name }, query: { days } },
            }),
          )
      : skipToken,
    placeholderData: (last) => (last?.exercise_key === name ? last : undefined),
  });
  return (
    <Card title="Lifts and stations">
      <Loaded query={logged}>
        {({ items }) =>
          items.length ? (
            <>
              <select
                aria-label="Exercise"
                value={name}
                onChange={(event) => choose(event.target.value)}
              >
                {items.map(({ exercise, exercise_key }) => (
                  <option key={exercise_key} value={exercise_key}>
                    {exercise}
                  </option>
                ))}
              </select>
              <Loaded query={history}>{(lift) => <History lift={lift} />}</Loaded>
            </>
          ) : (
            <p className="muted">Log a few sets to see each lift’s trend.</p>
          )
        }
      </Loaded>
    </Card>
  );
}

function History({ lift }: { lift: Schema["ExerciseProgress"] }) {
  const { units, notes } = lift;
  const distanceUnits = useDistanceUnits();
  // Ergs and pools keep their own paces, in metres.
  const paceM = lift.history.find(({ pace_m }) => pace_m)?.pace_m;
  const onRoad = paceM === METRES_IN.km;
  const history = lift.history.map((day) => ({
    ...day,
    pace_s: day.pace_s && (onRoad ? paceIn(day.pace_s, distanceUnits) : day.pace_s),
    distance_m: day.distance_m && day.distance_m / METRES_IN[onRoad ? distanceUnits : "m"],
  }));
  const latest = history.at(-1);
  if (!latest) return <p className="muted">Not done in this time.</p>;
  const measures = {
    weight: `Best set (${units})`,
    estimated_max: `Estimated max (${units})`,
    pace_s: `Pace (per ${onRoad ? distanceUnits : `${paceM} m`})`,
    reps: "Reps",
    distance_m: `Distance (${onRoad ? distanceUnits : "m"})`,
    duration_s: "Time",
  };
  const values = (field: string) =>
    new Set(history.map((day) => day[field as keyof typeof measures]).filter(Boolean));
  const logged = Object.entries(measures).filter(([field]) => values(field).size > 0);
  // A station's load is fixed by the rules, so its plot shows what does change.
  const varied = logged.filter(([field]) => values(field).size > 1);
  const lines =
    logged[1]?.[0] === "estimated_max" ? logged.slice(0, 2) : [...varied, ...logged].slice(0, 1);
  const isTime = lines[0]?.[0].endsWith("_s");
  return (
    <>
      <Plot
        title={`${lift.exercise} by day`}
        rows={history}
        lines={Object.fromEntries(lines)}
        write={isTime ? clock : undefined}
      />
      <Notes items={[`Last on ${shortDay(latest.date)}: ${latest.best_set}`, ...notes]} />
      {lift.records.length > 0 && (
        <details>
          <summary>Best ever</summary>
          <div className="stack">
            <Records records={lift.records} />
          </div>
        </details>
      )}
    </>
  );
}
