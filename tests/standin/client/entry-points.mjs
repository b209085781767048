// The scene controls, and the box in which people type.
import { ChatMessage } from "./documents.mjs";
import { element, escapeHTML } from "./dom.mjs";
import { callHook } from "./hooks.mjs";
import { label } from "./i18n.mjs";
import { state } from "./state.mjs";
import { only, strict } from "./strict.mjs";

/** Draw the tools that modules add to the token controls, and listen to the chat box. */
export function renderEntryPoints() {
  const tools = {};
  callHook("getSceneControlButtons", strict("controls", { tokens: strict("controls.tokens", { tools }) }));
  for (const tool of Object.values(tools)) {
    only("scene control tool", tool, ["name", "title", "icon", "order", "button", "visible", "onChange"]);
    const button = element("button", { ariaLabel: label(tool.title), onclick: (event) => tool.onChange(event, true) });
    document.getElementById("controls").append(button);
  }
  const box = document.getElementById("chat-message");
  box.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    const content = state.generation >= 14 ? `<p>${escapeHTML(box.value)}</p>` : box.value;
    box.value = "";
    if (callHook("chatMessage", strict("ChatLog", {}), content, {})) ChatMessage.create({ content });
  };
}
