import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, bodyOrNull, type Schema } from "../../api/client";
import { useToday } from "../../api/profile";
import { fullDay } from "../../lib/dates";
import { Loaded } from "../../ui/Loaded";
import { Card, Empty, Notes, Screen } from "../../ui/Screen";
import { Confirm, Sheet } from "../../ui/Sheet";
import { CalendarLink } from "./CalendarLink";
import { Changes, TimeOffForm } from "./Changes";
import { PlanForm } from "./PlanForm";
import { Weeks } from "./Weeks";

export function Plan() {
  const query = useQuery({
    queryKey: ["plan"],
    queryFn: () => bodyOrNull(api.GET("/v1/plans/current")),
  });
  return (
    <Screen title="Plan" above={query.data && `Race on ${fullDay(query.data.race_date)}`}>
      <Loaded query={query}>
        {(plan) =>
          plan ? (
            <CurrentPlan key={plan.id} plan={plan} />
          ) : (
            <section className="card">
              <Empty icon="plan" title="No plan yet">
                Every week from now to race day, fitted to your days, your equipment and what you
                log.
              </Empty>
              <PlanForm />
            </section>
          )
        }
      </Loaded>
    </Screen>
  );
}

function CurrentPlan({ plan }: { plan: Schema["TrainingPlan"] }) {
  const today = useToday();
  const [sheet, setSheet] = useState<"time off" | "new plan">();
  const close = () => setSheet(undefined);
  return (
    <>
      {plan.on_hold && <p className="notice bad">Training is on hold. Today says why.</p>}
      <Weeks plan={plan} today={today} />
      <Changes changes={plan.changes} />
      <CalendarLink url={plan.calendar_url} />
      <Card title="About this plan">
        <Notes items={plan.notes} />
        <div className="pair">
          <button type="button" onClick={() => setSheet("time off")}>
            Take time off
          </button>
          <button type="button" onClick={() => setSheet("new plan")}>
            New plan
          </button>
        </div>
        <Confirm
          risky
          label="Stop this plan"
          confirm="Stop following it"
          action={() => api.DELETE("/v1/plans/current")}
        >
          The workouts that you have logged stay.
        </Confirm>
      </Card>
      {sheet === "time off" && (
        <Sheet title="Take time off" onClose={close}>
          <TimeOffForm onDone={close} />
        </Sheet>
      )}
      {sheet === "new plan" && (
        <Sheet title="Replace this plan" onClose={close}>
          <PlanForm onDone={close} />
        </Sheet>
      )}
    </>
  );
}
