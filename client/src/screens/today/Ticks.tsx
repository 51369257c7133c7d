import type { ReactNode } from "react";
import type { DoneSet } from "../../api/log";
import { Icon } from "../../ui/Icon";
import { LoggedSet } from "./LoggedSet";
import type { Session } from "./session";

export interface Tick {
  set: Omit<DoneSet, "id">;
  name: string;
  words: ReactNode;
}

/** Warm-ups and cool-downs: a tick logs one as planned, and then it can be edited like any set. */
export function Ticks(props: { ticks: Tick[]; done: DoneSet[]; session: Session }) {
  const { ticks, done, session } = props;
  const box = (name: string, checked: boolean, onChange: () => void) => (
    <span className="choice tick">
      <input type="checkbox" aria-label={name} {...{ checked, onChange }} />
      {checked && <Icon name="check" />}
    </span>
  );
  const row = (set: DoneSet, name: string) => (
    <LoggedSet
      key={set.id}
      {...{ set, session }}
      place={name}
      label={name}
      mark={box(name, true, () => session.remove(set))}
    />
  );
  const ticked = ticks.map((tick) => done.find(({ step }) => step === tick.set.step));
  return (
    <ul className="sets">
      {ticks.map(({ set, name, words }, at) => {
        const saved = ticked[at];
        if (saved) return row(saved, name);
        return (
          <li key={set.step} className="row logged unticked">
            {box(name, false, () => session.log([{ ...set, set_type: "warmup" }]))}
            {words}
          </li>
        );
      })}
      {done.filter((set) => !ticked.includes(set)).map((set) => row(set, "Warm-up set"))}
    </ul>
  );
}
