// The chases that other modules offer. The service checks them as it would any chase file.
import { callHook } from "./module.mjs";
import { tr, trLater } from "../shared/language.mjs";

const PATIENCE_MS = 3_000;
/** The service's limit, and as much as leaves room in its request for the tokens' sheets. */
const MOST = { chases: 100, bytes: 3_000_000 };
const UNREAD = trLater("Chases from other modules that did not load, and are left out: {count}.");
const TOO_MANY = trLater(
  "Chases from other modules that are past the limit of 100, or 3 MB in all, and are left out: {count}.",
);

/** @returns {Promise<{offered: string[], notes: string[]}>} Each chase as a file's text, and notes on any left out. */
export async function offeredChases() {
  /** @type {Promise<string>[]} */
  const offers = [];
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const textOf = async (/** @type {unknown} */ chase) => JSON.stringify(await Promise.race([chase, late])) ?? "";
  const failed = (/** @type {unknown} */ error) => {
    console.warn("Pursuit could not read a chase that another module offered.", error);
    return "";
  };
  callHook("chases", (/** @type {unknown} */ chase) => void offers.push(textOf(chase).catch(failed)));
  const texts = await Promise.all(offers);
  const read = texts.filter(Boolean);
  /** @type {string[]} */
  const offered = [];
  let room = MOST.bytes;
  for (const text of read) {
    const { size } = new Blob([JSON.stringify(text)]);
    if (size > room || offered.length === MOST.chases) continue;
    room -= size;
    offered.push(text);
  }
  const notes = [
    { why: UNREAD, count: texts.length - read.length },
    { why: TOO_MANY, count: read.length - offered.length },
  ].flatMap(({ why, count }) => (count ? tr(why, { count }) : []));
  return { offered, notes };
}
