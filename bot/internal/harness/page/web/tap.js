// A tap's answer can slide another button under the finger, and the second half
// of a double tap would press it unseen. So the spot of a tap is dead for a moment.

const DEAD_MS = 600, FINGER_PX = 24;

let last = {at: -Infinity};

export function ignoreDoubleTaps() {
  addEventListener("click", (event) => {
    // The keyboard's clicks have no detail, and a label's click is repeated on its input.
    if (!event.detail || event.target.matches("input, textarea, select, option") || !event.target.closest("button, a, label, [role=option]")) return;
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < FINGER_PX;
    if (near && performance.now() - last.at < DEAD_MS) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = {x: event.clientX, y: event.clientY, at: performance.now()};
    }
  }, {capture: true});
}

// shifted starts that moment again, for an answer that was slow to come.
export function shifted() {
  last.at = performance.now();
}
