import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { api, body, type Schema } from "../../api/client";
import { shortDay } from "../../lib/dates";
import { line, named, number } from "../../lib/format";
import { Segments } from "../../ui/fields";
import { Loaded } from "../../ui/Loaded";
import { Card, Empty, Notes, Screen, Stats } from "../../ui/Screen";
import { Lifts } from "./Lifts";
import { Log } from "./Log";
import { Plot } from "./Plot";

const PERIODS: Record<number, string> = { 28: "4 weeks", 84: "12 weeks", 365: "Year" };
const RECORDS_SHOWN = 5;

const roughly = (value: number) => number(value, value < 10 ? 1 : 0);

export default function Progress() {
  const [days, setDays] = useState(84);
  const progress = useQuery({
    queryKey: ["progress", days],
    queryFn: () => body(api.GET("/v1/progress", { params: { query: { days } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Screen title="Progress">
      <Segments
        hideLabel
        label="Period"
        name="days"
        options={Object.keys(PERIODS).map(Number)}
        initial={days}
        text={(option) => `${PERIODS[option]}`}
        onChange={setDays}
      />
      <Loaded query={progress}>
        {(data) => (
          <>
            <Training progress={data} />
            <ReadinessPlot days={days} />
            <Lifts days={days} />
            <Records records={data.records} />
            <Log />
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function ReadinessPlot({ days }: { days: number }) {
  const history = useQuery({
    queryKey: ["readiness", days],
    queryFn: () => body(api.GET("/v1/readiness/history", { params: { query: { days } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Card title="Readiness">
      <Loaded query={history}>
        {({ items }) =>
          items.length ? (
            <Plot
              title="Readiness by day"
              rows={items}
              lines={{ score: "Score" }}
              range={[0, 100]}
            />
          ) : (
            <p className="muted">Each check-in adds a point here.</p>
          )
        }
      </Loaded>
    </Card>
  );
}

function Records({ records }: { records: Schema["Progress"]["records"] }) {
  if (!records.length) return null;
  return (
    <Card title="New records">
      <ul className="list">
        {records.slice(0, RECORDS_SHOWN).map(({ exercise, kind, date, text }, index) => (
          <li key={index}>
            <small>{line(exercise, named(kind).toLowerCase(), shortDay(date))}</small>
            <strong>{text}</strong>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Training({ progress }: { progress: Schema["Progress"] }) {
  const { totals, load, units, summary } = progress;
  if (!totals.workouts) {
    return (
      <section className="card">
        <Empty icon="progress" title="Nothing logged in this time">
          Finish today’s workout, or bring your history from another app.
        </Empty>
        <Link className="button" to="/me/imports">
          Import history
        </Link>
      </section>
    );
  }
  return (
    <Card title="Training load">
      <Stats
        items={{
          Workouts: totals.workouts,
          Hours: roughly(totals.duration_s / 3600),
          "km run": roughly(totals.run_distance_m / 1000),
          [`${units} lifted`]: totals.tonnage.toLocaleString(undefined, { notation: "compact" }),
        }}
      />
      <Plot
        title="Training load by day"
        rows={load}
        bars={{ load: "Day’s load" }}
        lines={{ fitness: "Fitness", fatigue: "Fatigue" }}
      />
      {!!summary?.length && (
        <details>
          <summary>In words</summary>
          <Notes items={summary} />
        </details>
      )}
    </Card>
  );
}
