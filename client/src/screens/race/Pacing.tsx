import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, body, type Schema } from "../../api/client";
import { useDistanceUnits, useProfile } from "../../api/profile";
import { type Entries, submitted } from "../../lib/form";
import { clock, line, named, pace } from "../../lib/format";
import { Field, Submit } from "../../ui/fields";
import { Loaded } from "../../ui/Loaded";
import { Empty, Notes } from "../../ui/Screen";
import { FieldChoice, readFieldChoice } from "./FieldChoice";
import { PacingTable } from "./PacingTable";

export function Pacing() {
  const { goal_time_s } = useProfile();
  const distanceUnits = useDistanceUnits();
  const [request, setRequest] = useState<Schema["PacingRequest"] | null>(
    goal_time_s ? { goal_s: goal_time_s } : null,
  );
  const pacing = useQuery({
    queryKey: ["pacing", request],
    queryFn: request ? () => body(api.POST("/v1/races/pacing", { body: request })) : skipToken,
  });
  const submit = (form: Entries) =>
    setRequest({ goal_s: form.text("goal"), ...readFieldChoice(form) });
  return (
    <>
      <form className="card" onSubmit={submitted(submit)}>
        {!request && (
          <Empty icon="race" title="Splits for your goal">
            Every run and station, on a card that you can print.
          </Empty>
        )}
        <FieldChoice />
        <div className="inline">
          <Field
            label="Goal time"
            name="goal"
            placeholder="1:25:00"
            required
            initial={goal_time_s && clock(goal_time_s)}
          />
          <Submit>Get splits</Submit>
        </div>
      </form>
      {request && (
        <Loaded query={pacing}>
          {(card) => (
            <section className="card printed">
              <div className="row wrap">
                <div className="grow">
                  <p className="eyebrow">
                    {line(
                      named(card.division),
                      card.gender,
                      `runs at ${pace(card.run_pace_s, distanceUnits)}`,
                    )}
                  </p>
                  <h2 className="large">Splits for {clock(card.goal_s)}</h2>
                </div>
                <button type="button" className="small" onClick={() => print()}>
                  Print
                </button>
              </div>
              <PacingTable card={card} />
              <Notes items={card.notes} />
            </section>
          )}
        </Loaded>
      )}
    </>
  );
}
