import { useState } from "react";
import type { Schema } from "../../api/client";
import { line, minutes } from "../../lib/format";
import { Block } from "../../ui/Blocks";
import { Notes } from "../../ui/Screen";
import { blockPart, liftPart, liftsOf, OTHER_PART, roundOf } from "./entries";
import { FinishSheet } from "./FinishSheet";
import { Lift } from "./Lift";
import { RestTimer } from "./RestTimer";
import type { Session } from "./session";
import { type SessionControls, useSessionControls } from "./session-controls";

const SOURCES = { plan: "From your plan", coach: "From your chat", suggestion: "Suggested" };

interface Props {
  today: Schema["Today"];
  workout: Schema["TodaysWorkout"];
  session: Session | null;
  /** Why a workout that has begun should not go on. */
  stop?: string;
}

export function Workout({ today, workout, stop, ...props }: Props) {
  const session = useSessionControls(today, workout, props.session);
  const [finishing, setFinishing] = useState(false);
  return (
    <section className="card" aria-label="Workout">
      <div>
        <p className="eyebrow">
          {line(
            today.source && SOURCES[today.source],
            minutes(workout.duration_s),
            `RPE ${workout.rpe}`,
          )}
        </p>
        <h2 className="large">{workout.title}</h2>
        <p className="muted">{workout.purpose}</p>
      </div>
      {stop ? (
        <p className="notice bad">{stop} What you have logged is kept.</p>
      ) : (
        <>
          {today.adjustments?.map((text) => (
            <p key={text} className="notice">
              {text}
            </p>
          ))}
          <Parts workout={workout} session={session} />
          {today.status === "ready" && (
            <details>
              <summary>Why this workout</summary>
              <Notes items={[today.reason]} />
            </details>
          )}
          {session.restUntil && <RestTimer until={session.restUntil} onChange={session.restTo} />}
        </>
      )}
      <button type="button" className="primary" onClick={() => setFinishing(true)}>
        Finish workout
      </button>
      {finishing && (
        <FinishSheet workout={workout} session={session} onClose={() => setFinishing(false)} />
      )}
    </section>
  );
}

function Parts({ workout, session }: { workout: Props["workout"]; session: SessionControls }) {
  const lifts = liftsOf(workout);
  // The lifts' own prescriptions stand in for the blocks that hold nothing else.
  const isLifts = (block: Schema["Block"]) =>
    lifts.length > 0 && block.steps.every((step) => step.is_lift);
  const liftsAt = workout.blocks.findIndex((block) => block.steps.some((step) => step.is_lift));
  const others = new Set(session.entriesOf(OTHER_PART).map(({ sets }) => sets[0]?.exercise));
  return (
    <>
      {workout.blocks.flatMap((block, index) => [
        !isLifts(block) && (
          <Block key={index} block={block}>
            {block.part === "main" && (
              <Rounds block={block} part={blockPart(index)} session={session} />
            )}
          </Block>
        ),
        ...(index === liftsAt ? lifts : []).map((lift, at) => (
          <Lift key={liftPart(at)} lift={lift} part={liftPart(at)} session={session} />
        )),
      ])}
      {others.size > 0 && <small>Also logged: {[...others].join(", ")}</small>}
    </>
  );
}

function Rounds(props: { block: Schema["Block"]; part: string; session: SessionControls }) {
  const { block, part, session } = props;
  const done = session.entriesOf(part);
  const last = done.at(-1);
  const complete = done.length >= block.rounds;

  function log() {
    if (complete) return;
    const more = done.length + 1 < block.rounds;
    session.log({ id: crypto.randomUUID(), part, sets: roundOf(block) }, more ? block.rest_s : 0);
  }

  return (
    <div className="row">
      {/* Not `disabled`, which would drop the keyboard's focus. */}
      <button type="button" className="small" aria-disabled={complete} onClick={log}>
        {complete
          ? "Logged"
          : block.rounds > 1
            ? `Log round ${done.length + 1} of ${block.rounds}`
            : "Log as done"}
      </button>
      {last && (
        <button type="button" className="small quiet" onClick={() => session.undo(last)}>
          Undo
        </button>
      )}
    </div>
  );
}
