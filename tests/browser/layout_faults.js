// What a thumb cannot hit, and what an eye cannot read, on the screen or the sheet over it.
async () => {
  const [TAP_PX, SCREEN_PX, LONGEST_WORD] = [44, 390, 14];
  // Plots redraw a frame or two after their box changes.
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const isShown = (element) => element.checkVisibility() && !element.closest(".unseen, .wide");
  const faults = [];
  const fault = (what, element) => faults.push(`${what}: ${element.outerHTML.slice(0, 120)}`);

  for (const control of root.querySelectorAll("a, button, input, select, textarea, summary")) {
    // A link in a sentence is as tall as its line.
    if (!isShown(control) || control.matches(".markdown a")) continue;
    const box = (control.closest(".choice, .toggle") ?? control).getBoundingClientRect();
    const around = getComputedStyle(control, "::after");
    const side = (name) => Math.round(Math.max(box[name], parseFloat(around[name]) || 0));
    if (Math.min(side("width"), side("height")) < TAP_PX) {
      fault(`${side("width")} by ${side("height")} px`, control);
    }
    if (box.left < 0 || box.right > SCREEN_PX + 1) fault("off the screen", control);
    if (control.matches("input[inputmode]") && control.scrollWidth > control.clientWidth + 1) {
      fault("its number is cut off", control);
    }
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    if (!isShown(parent) || parent.closest("svg, textarea, [aria-hidden], .source")) continue;
    const holder = parent.closest("button, .button, .choice, .card, a") ?? root;
    const limits = holder.getBoundingClientRect();
    for (const { 0: word, index } of data.matchAll(/[\p{L}\d]+([:.,]\d+)*/gu)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      const pieces = [...range.getClientRects()];
      // A file name or an address has to break somewhere.
      const run = data.slice(0, index).match(/\S*$/)[0] + data.slice(index).match(/^\S*/)[0];
      if (new Set(pieces.map(({ top }) => top)).size > 1 && run.length <= LONGEST_WORD) {
        fault(`"${word}" is broken`, parent);
      }
      if (pieces.some(({ left, right }) => left < limits.left - 1 || right > limits.right + 1)) {
        fault(`"${word}" sticks out`, parent);
      }
    }
  }
  if (Math.max(root.scrollWidth, document.documentElement.scrollWidth) > SCREEN_PX) {
    faults.push("the page is wider than the screen");
  }
  return faults;
}
