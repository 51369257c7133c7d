import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import { shortDay } from "../../lib/dates";
import { number } from "../../lib/format";

interface Props<Row> {
  title: string;
  rows: Row[];
  /** Field and name of each line. */
  lines: Partial<Record<keyof Row, string>>;
  bars?: Partial<Record<keyof Row, string>>;
  range?: [number, number];
  write?: (value: number) => string;
}

const COLOURS = ["var(--line-1)", "var(--line-2)"];
const TICK = { fill: "var(--muted)" };
const FEW_POINTS = 20;
const TOOLTIP = { background: "var(--card)", border: "1px solid var(--rule)", borderRadius: 10 };

/** Values by day. Days with none keep their place on the axis. */
export function Plot<Row extends { date: string }>({
  title,
  rows,
  lines,
  bars = {},
  range,
  write = (value) => number(value, 1),
}: Props<Row>) {
  const data = rows.map((row) => ({ ...row, time: Date.parse(row.date) }));
  const series = [
    ...Object.entries(bars).map(([field, name]) => ({
      field,
      name,
      colour: "var(--bar)",
      bar: true,
    })),
    ...Object.entries(lines).map(([field, name], at) => ({
      field,
      name,
      colour: COLOURS[at],
      bar: false,
    })),
  ];
  return (
    <figure className="plot">
      <ComposedChart
        responsive
        width="100%"
        height={180}
        data={data}
        aria-label={title}
        margin={{ top: 8, right: 8 }}
      >
        <CartesianGrid vertical={false} stroke="var(--rule)" />
        <XAxis
          tick={TICK}
          dataKey="time"
          type="number"
          scale="time"
          domain={["dataMin", "dataMax"]}
          padding={{ left: 6, right: 6 }}
          tickFormatter={shortDay}
          minTickGap={36}
          tickLine={false}
          axisLine={false}
        />
        <YAxis
          tick={TICK}
          width="auto"
          niceTicks={range ? "auto" : "snap125"}
          tickFormatter={write}
          domain={range ?? ["auto", "auto"]}
          tickLine={false}
          axisLine={false}
        />
        <Tooltip
          contentStyle={TOOLTIP}
          itemStyle={{ color: "var(--ink)" }}
          labelFormatter={(time) => shortDay(Number(time))}
          formatter={(value) => write(Number(value))}
          separator=": "
        />
        {series.map(({ field, name, colour, bar }) =>
          bar ? (
            <Bar key={field} dataKey={field} name={name} fill={colour} isAnimationActive={false} />
          ) : (
            <Line
              key={field}
              dataKey={field}
              name={name}
              stroke={colour}
              strokeWidth={2}
              connectNulls
              isAnimationActive={false}
              dot={rows.length < FEW_POINTS && { fill: colour, r: 2.5 }}
            />
          ),
        )}
      </ComposedChart>
      <figcaption>
        {series.map(({ field, name, colour }) => (
          <span key={field}>
            <i style={{ background: colour }} /> {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
