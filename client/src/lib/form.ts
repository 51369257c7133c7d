import type { SyntheticEvent } from "react";

/** With a point or a comma. "1,000" could be one or a thousand, so it is not a number. */
export const readNumber = (text: string) =>
  /^(\d+\.?|\d*(\.\d+|,\d\d?))$/.test(text) ? Number(text.replace(",", ".")) : Number.NaN;

/** A submitted form. An empty field is null, which the API reads as "not set". */
export class Entries {
  private readonly data: FormData;

  constructor(private readonly form: HTMLFormElement) {
    this.data = new FormData(form);
  }

  text<T extends string = string>(name: string): T | null {
    return (String(this.data.get(name) ?? "").trim() as T) || null;
  }

  number(name: string): number | null {
    const text = this.text(name);
    return text === null ? null : readNumber(text);
  }

  has(name: string): boolean {
    return this.data.has(name);
  }

  /** `current`, with the choices that the athlete switched on or off. */
  list<T extends string>(name: string, current: readonly T[] = []): T[] {
    const switched = this.touched(name);
    const kept = current.filter((each) => !switched.some(({ value }) => value === each));
    return [...kept, ...switched.filter(({ checked }) => checked).map(({ value }) => value as T)];
  }

  /** Only what the athlete edited. A chat or another device may have changed the rest since. */
  edited<T extends object>(values: T): Partial<T> {
    const entries = Object.entries(values).filter(([name]) => this.touched(name).length > 0);
    return Object.fromEntries(entries) as Partial<T>;
  }

  private touched(name: string) {
    return [...this.form.querySelectorAll<HTMLInputElement>(`[name="${name}"][data-touched]`)];
  }
}

/** The `onChange` of a form that uses `list` or `edited`. */
export function markTouched(event: SyntheticEvent) {
  (event.target as HTMLElement).dataset.touched = "";
}

export function submitted(handle: (entries: Entries) => void) {
  return (event: SyntheticEvent<HTMLFormElement>) => {
    event.preventDefault();
    handle(new Entries(event.currentTarget));
  };
}
