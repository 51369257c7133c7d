import { useState } from "react";
import { useProfile } from "../../api/profile";
import { readNumber } from "../../lib/form";
import { KG_IN, rounded, type Units } from "../../lib/format";
import { NumberField, Segments } from "../../ui/fields";

const LIMITS = { kg: { min: 25, max: 300 }, lb: { min: 56, max: 661 } };

/** Body weight and its unit. What was typed is kept as typed, and shown in whichever is chosen. */
export function useWeight() {
  const profile = useProfile();
  const [units, setUnits] = useState<Units>(profile.units ?? "kg");
  const [typed, setTyped] = useState<{ text: string; units: Units }>();

  function shown() {
    if (!typed) return profile.weight_kg ? rounded(profile.weight_kg / KG_IN[units], 1) : "";
    const kg = readNumber(typed.text.trim()) * KG_IN[typed.units];
    return typed.units === units || !kg ? typed.text : rounded(kg / KG_IN[units], 1);
  }

  return {
    change: typed && { [`weight_${typed.units}`]: readNumber(typed.text.trim()) || null },
    forgetTyped: () => setTyped(undefined),
    fields: (
      <>
        <Segments<Units>
          label="Weights in"
          name="units"
          options={["kg", "lb"]}
          initial={units}
          onChange={setUnits}
        />
        <NumberField
          {...LIMITS[units]}
          label={`Weight (${units})`}
          value={shown()}
          onChange={({ target }) => setTyped({ text: target.value, units })}
        />
      </>
    ),
  };
}
