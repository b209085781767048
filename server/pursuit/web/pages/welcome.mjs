// The front door: back to the last console, or in with a pairing code.
import { drawField, drawForm } from "../foundry/scripts/shared/form.mjs";
import { redeem } from "../foundry/scripts/shared/link.mjs";
import { keyring } from "./console/keyring.mjs";
import { address, explain, part } from "./page.mjs";

if (keyring.lastTable) location.replace(`${address}/console/${keyring.lastTable}`);

const typed = { code: "" };
const enter = async () => {
  const { table, key } = await redeem(address, typed.code ?? "");
  location.assign(`${address}/console/${table}#${key}`);
};
const code = drawField({ path: ["code"], kind: "text", label: "Pairing code" }, typed);
part("main").append(drawForm("Open the console", enter, explain, code));
