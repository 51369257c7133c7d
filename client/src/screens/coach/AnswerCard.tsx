import { lazy, Suspense } from "react";
import { Link } from "wouter";
import { api, type Schema } from "../../api/client";
import { useWrite } from "../../api/write";
import { named } from "../../lib/format";
import { useStored } from "../../lib/stored";
import { Failure } from "../../ui/Loaded";
import { PacingTable } from "../race/PacingTable";
import { WorkoutOutline, type WrittenWorkout } from "./WorkoutOutline";

const TimeLost = lazy(() => import("../race/TimeLost"));

type CardData = { title?: string; action_id?: string; undone?: boolean };

/** Where a kind of card leads. Any other kind shows its title, and its undo. */
const SCREENS: Record<string, string> = {
  today: "today",
  workout: "today",
  readiness: "today",
  checkin: "today",
  plan: "plan",
  "plan-change": "plan",
  progress: "progress",
  "workout-log": "progress",
  race: "race",
  profile: "me/profile",
};
const REMEMBERED_UNDOS = 200;

interface Props {
  kind: string;
  data: unknown;
  /** The coach with no model spells workouts and splits out in its text. */
  spelledOut: boolean;
}

export function AnswerCard({ kind, data, spelledOut }: Props) {
  const { title, action_id, undone = false } = data as CardData;
  const undo = useUndo(action_id ?? "", undone);
  const screen = SCREENS[kind];
  if (kind === "race-pacing" && spelledOut) return null;
  return (
    <div className={`card ${kind === "safety" ? "alarm" : ""}`}>
      <div className="row">
        <strong className="grow">{title ?? named(kind)}</strong>
        <small role="status">{undo.done && "Undone"}</small>
        {screen && !undo.done && (
          <Link className="button small" to={`/${screen}`}>
            Open
          </Link>
        )}
        {action_id && !undo.done && (
          <button
            type="button"
            className="small"
            disabled={undo.isPending}
            onClick={() => undo.mutate()}
          >
            Undo
          </button>
        )}
      </div>
      <Failure error={undo.error} />
      {kind === "workout" && !spelledOut && <WorkoutOutline workout={data as WrittenWorkout} />}
      {kind === "race-pacing" && <PacingTable card={data as Schema["PacingCard"]} />}
      {kind === "race-analysis" && (
        <Suspense>
          <TimeLost analysis={data as Schema["Analysis"]} />
        </Suspense>
      )}
    </div>
  );
}

function useUndo(id: string, undoneWhenLoaded: boolean) {
  // A card learns that it was undone only when its chat is next loaded.
  const [undone, setUndone] = useStored<string[]>("undone");
  const write = useWrite(
    () => api.POST("/v1/actions/{id}/undo", { params: { path: { id } } }),
    () => setUndone([...(undone ?? []), id].slice(-REMEMBERED_UNDOS)),
  );
  return { ...write, done: undoneWhenLoaded || undone?.includes(id) };
}
