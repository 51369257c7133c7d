import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { allPages, api, body, type Schema } from "../../api/client";
import { fullDay } from "../../lib/dates";
import { clock, line, named, number, signedClock } from "../../lib/format";
import { Loaded } from "../../ui/Loaded";
import { Card, Empty, Notes, Stats } from "../../ui/Screen";
import { Confirm, Sheet } from "../../ui/Sheet";
import { PasteForm } from "./PasteForm";
import TimeLost from "./TimeLost";

const describe = (race: Schema["Race"]) =>
  line(race.location ?? "Race", race.race_date ? fullDay(race.race_date) : race.race_year);

export function Results() {
  const races = useQuery({
    queryKey: ["races"],
    queryFn: () => allPages((page) => api.GET("/v1/races", page)),
  });
  const [chosen, choose] = useState<string>();
  const [pasting, setPasting] = useState(false);
  const remove = (race_id: string) =>
    api.DELETE("/v1/races/{race_id}", { params: { path: { race_id } } });
  function show(id: string) {
    choose(id);
    setPasting(false);
    scrollTo(0, 0);
  }

  return (
    <Loaded query={races}>
      {(items) => {
        const race = items.find(({ id }) => id === chosen) ?? items[0];
        if (!race) {
          return (
            <section className="card">
              <Empty icon="race" title="Where did your time go?">
                Copy your splits from the results page, and see each against finishers of your time.
              </Empty>
              <PasteForm onSaved={show} />
            </section>
          );
        }
        return (
          <>
            <Review race={race} />
            <Card title="Your races">
              <ul className="list">
                {items.map((each) => (
                  <li key={each.id} className="row">
                    <button
                      type="button"
                      className="plain grow"
                      aria-current={each === race}
                      onClick={() => show(each.id)}
                    >
                      <strong>{clock(each.total_s)}</strong>
                      <small>{line(describe(each), named(each.division))}</small>
                    </button>
                    <Confirm
                      compact
                      label={`Delete the ${clock(each.total_s)}`}
                      confirm="Delete race"
                      action={() => remove(each.id)}
                    >
                      Its splits and its review go too.
                    </Confirm>
                  </li>
                ))}
              </ul>
              <button type="button" className="primary" onClick={() => setPasting(true)}>
                Add a result
              </button>
            </Card>
            {pasting && (
              <Sheet title="Add a result" onClose={() => setPasting(false)}>
                <PasteForm onSaved={show} />
              </Sheet>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Review({ race }: { race: Schema["Race"] }) {
  const analysis = useQuery({
    queryKey: ["analysis", race.id],
    queryFn: () => body(api.POST("/v1/races/analysis", { body: { race_id: race.id } })),
  });
  return (
    <Card title={describe(race)}>
      <Loaded query={analysis}>
        {(found) => (
          <>
            <Stats
              items={{
                Finish: clock(race.total_s),
                "Of the field beaten":
                  found.percentile === null ? "–" : `${number(found.percentile)}%`,
                "On the runs":
                  found.running_lost_s === null ? "–" : signedClock(found.running_lost_s),
              }}
            />
            {found.priorities.length > 0 && (
              <p className="notice">
                Work on first: <strong>{found.priorities.map(named).join(", ")}</strong>
              </p>
            )}
            <TimeLost analysis={found} />
            <Notes items={found.notes} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
