import { useState } from "react";
import { distanceOf, type Logged, titleOf, useLog } from "../../api/log";
import { useDistanceUnits } from "../../api/profile";
import { clock, count, distance, line } from "../../lib/format";
import { Icon } from "../../ui/Icon";
import { Card } from "../../ui/Screen";
import { WorkoutEditor } from "./WorkoutEditor";

/** The day's finished workouts, and the way to add one that was not planned. */
export function DayLog({ date }: { date: string }) {
  const units = useDistanceUnits();
  const workouts = useLog().recent.filter(
    ({ completed, local_date }) => completed && local_date === date,
  );
  const [editing, setEditing] = useState<{ workout?: Logged }>();
  const figures = (workout: Logged) =>
    line(
      workout.duration_s && clock(workout.duration_s),
      distanceOf(workout) && distance(distanceOf(workout), units, workout.type),
      workout.sets.length && count(workout.sets.length, "set"),
    );
  return (
    <>
      {workouts.length > 0 && (
        <Card title="Logged today">
          <ul className="list">
            {workouts.map((workout) => (
              <li key={workout.id}>
                <button type="button" className="plain row" onClick={() => setEditing({ workout })}>
                  <span className="unseen">Edit</span>
                  <span className="grow">
                    <strong>{titleOf(workout)}</strong>
                    <small>{figures(workout)}</small>
                  </span>
                  <Icon name="edit" />
                </button>
              </li>
            ))}
          </ul>
        </Card>
      )}
      <button type="button" onClick={() => setEditing({})}>
        Add a workout
      </button>
      {editing && (
        <WorkoutEditor
          workout={editing.workout}
          date={date}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
