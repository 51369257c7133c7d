const DOUBLE_TAP_MS = 350;
const FINGER_PX = 30;

/**
 * Drops the second half of a double tap on a button. It would write twice, or land on what the
 * first half put there, such as "Delete it". A button with `data-repeats` takes every tap.
 */
export function ignoreDoubleTaps() {
  let first: MouseEvent | undefined;
  let byTouch = false;
  addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), true);

  // Not every phone counts taps in `detail`.
  const isSecond = (tap: MouseEvent) =>
    first &&
    (tap.detail > 1 ||
      (byTouch &&
        tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
        Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < FINGER_PX));

  function onClick(tap: MouseEvent) {
    const byKeyboard = tap.detail === 0;
    if (byKeyboard) return;
    if (isSecond(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      first = (tap.target as Element).closest("button:not([data-repeats])") ? tap : undefined;
    }
  }
  addEventListener("click", onClick, true);
}
