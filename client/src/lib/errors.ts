/** An error whose message was written for the athlete. No other error's message is shown. */
export class Explained extends Error {}

export const UNREACHABLE = "The coach cannot be reached. Check your connection and try again.";
export const UNEXPLAINED = "Something went wrong. Try again in a moment.";

export function explain(error: unknown): string {
  if (error instanceof Explained) return error.message;
  return navigator.onLine ? UNEXPLAINED : UNREACHABLE;
}
