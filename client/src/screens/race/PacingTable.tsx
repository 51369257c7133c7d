import type { Schema } from "../../api/client";
import { clock, named } from "../../lib/format";

export function PacingTable({ card }: { card: Schema["PacingCard"] }) {
  return (
    <table className="splits">
      <caption>The clock counts the Roxzone as you go.</caption>
      <thead>
        <tr>
          <th scope="col">Segment</th>
          <th scope="col">Split</th>
          <th scope="col">Clock</th>
        </tr>
      </thead>
      <tbody>
        {card.segments.map(({ segment, time_s, clock_s }) => (
          <tr key={segment} className={segment.startsWith("run") ? "muted" : ""}>
            <th scope="row">{segment === "roxzone" ? "Roxzone, in all" : named(segment)}</th>
            <td>{clock(time_s)}</td>
            <td>{clock_s ? clock(clock_s) : ""}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
