/**
 * OBS adds its Custom CSS as a `style` element, which the page's security policy ignores.
 * So the overlay's own variables are copied out of it, and nothing else is.
 * @param {() => void} changed
 */
export function followCustomCss(changed) {
  new MutationObserver(() => {
    copyVariables();
    changed();
  }).observe(document.head, { childList: true });
  copyVariables();
}

/** They are set on the root, so they win over both themes. */
function copyVariables() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(Array.from(document.head.querySelectorAll("style"), (style) => style.textContent).join("\n"));
  for (const rule of sheet.cssRules) {
    if (!(rule instanceof CSSStyleRule)) continue;
    for (const name of rule.style) {
      if (name.startsWith("--pursuit-"))
        document.documentElement.style.setProperty(name, rule.style.getPropertyValue(name));
    }
  }
}
