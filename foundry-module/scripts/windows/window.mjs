import { claimKeyboard } from "../keyboard.mjs";

/** A window whose content is one element, built by `draw`. */
export class Window extends foundry.applications.api.ApplicationV2 {
  /**
   * @override
   * @type {typeof foundry.applications.api.ApplicationV2.DEFAULT_OPTIONS}
   */
  static DEFAULT_OPTIONS = { classes: ["pursuit-window"] };

  /**
   * @abstract
   * @returns {HTMLElement}
   */
  draw() {
    throw new Error("A window must say what it draws.");
  }

  /** @returns {Promise<unknown>} Settles once the window is drawn, in front of the others. */
  open() {
    return this.render({ force: true });
  }

  /**
   * @override
   * @returns {Promise<HTMLElement>}
   */
  async _renderHTML() {
    return this.draw();
  }

  /**
   * @override
   * @param {HTMLElement} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    content.replaceChildren(claimKeyboard(result));
  }
}
