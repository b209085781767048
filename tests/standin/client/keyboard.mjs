// Foundry's own keys, which act unless it counts the focused element as taking the keyboard.

/** @returns {boolean} */
function hasFocus() {
  const active = document.activeElement;
  if (active.dataset.keyboardFocus !== undefined) return active.dataset.keyboardFocus !== "false";
  return active.isContentEditable || active.matches("input, select, textarea, form button");
}

/** Space pauses the game, and then does not press the focused button. */
export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (event.code !== "Space" || hasFocus()) return;
    event.preventDefault();
    document.body.toggleAttribute("data-paused");
  });
}
