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

  /** @returns {Promise<unknown>} */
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
    content.replaceChildren(result);
  }
}
