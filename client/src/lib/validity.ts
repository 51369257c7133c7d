import { fullDay } from "./dates";

function inOwnWords({ validity, type, min, max, minLength }: HTMLInputElement): string {
  const bound = (value: string) => (type === "date" ? fullDay(value) : value);
  if (validity.badInput) return "Finish this, or clear it.";
  if (validity.valueMissing) return type === "radio" ? "Choose one." : "Fill this in.";
  if (validity.tooShort) return `Use at least ${minLength} characters.`;
  if (validity.rangeUnderflow) return `The earliest is ${bound(min)}.`;
  if (validity.rangeOverflow) return `The latest is ${bound(max)}.`;
  return type === "email" ? "Enter an email address, like you@example.com." : "Check this.";
}

/** A form that is refused says why in the app's words, not the browser's. */
export function wordRefusals() {
  const worded = new Set<HTMLInputElement>();
  function word({ target }: Event) {
    const field = target as HTMLInputElement;
    if (field.validity.customError) return;
    field.setCustomValidity(inOwnWords(field));
    worded.add(field);
  }
  // A field stays invalid for as long as it has a message.
  function clear() {
    for (const field of worded) field.setCustomValidity("");
    worded.clear();
  }
  addEventListener("invalid", word, true);
  addEventListener("input", clear, true);
  addEventListener("click", clear, true);
}
