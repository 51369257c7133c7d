import { useState } from "react";
import type { Schema } from "../../api/client";
import { shortDay } from "../../lib/dates";
import { line, named } from "../../lib/format";

const AT_FIRST = 5;

export function Records({ records }: { records: Schema["Progress"]["records"] }) {
  const [all, setAll] = useState(false);
  const shown = all ? records : records.slice(0, AT_FIRST);
  return (
    <>
      <ul className="list">
        {shown.map(({ exercise, kind, date, text }, index) => (
          <li key={index}>
            <small>{line(exercise, named(kind).toLowerCase(), shortDay(date))}</small>
            <strong>{text}</strong>
          </li>
        ))}
      </ul>
      {records.length > AT_FIRST && (
        <button type="button" onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${records.length}`}
        </button>
      )}
    </>
  );
}
