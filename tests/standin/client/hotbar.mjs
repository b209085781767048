import { element } from "./dom.mjs";
import { currentUser, store } from "./state.mjs";

/** Show a button for each macro on this user's bar. */
export function renderHotbar() {
  const buttons = Object.values(currentUser().hotbar)
    .map((id) => store.Macro.get(id))
    .filter(Boolean)
    .map((macro) => element("button", { onclick: () => macro.execute() }, macro.name));
  document.getElementById("hotbar").replaceChildren(...buttons);
}
