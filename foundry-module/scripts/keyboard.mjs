/**
 * Keeps Foundry's own keys off the controls inside `root`. Otherwise Space on a button pauses the game.
 * @template {HTMLElement} Root
 * @param {Root} root
 * @returns {Root}
 */
export function claimKeyboard(root) {
  root.addEventListener("focusin", ({ target }) => {
    /** @type {HTMLElement} */ (target).dataset.keyboardFocus = "true";
  });
  return root;
}
