// Adding a chase, by pasting it, dropping its file or choosing that. The service reads it, and says what is wrong.

/** @import {Kept} from "./replies.mjs" */
/** @import {Json} from "./types.mjs" */
import { fileOf } from "./controls.mjs";
import { button, el, fileButton } from "./dom.mjs";
import { drawField, drawForm } from "./form.mjs";
import { tr, trAs, trLater } from "./language.mjs";
import { Refusal } from "./link.mjs";

const FILE_HINT = trLater("One that Pursuit wrote, or a printed chase. You can also drop the file here.");
const PRINTED_HINT = trLater(
  "Each obstacle needs a name, and checks with DCs. Nothing is kept until you have looked it over.",
);
const UNREADABLE = trLater(
  "That could not be read as a file. Save the chase file on this device, and add it from there.",
);

/** One byte past the service's limit: enough for it to refuse a dropped video, without reading all of that. */
const MOST_BYTES_READ = 5_000_001;

/**
 * What the console and Foundry each do in their own way.
 * @typedef {object} Host
 * @property {(operation: string, body: Json) => Promise<any>} call
 * @property {(work: () => unknown) => Promise<boolean>} attempt Tells the user of a refusal.
 * @property {(error: unknown) => string} explain
 * @property {(title: string, question: HTMLElement) => unknown} ask
 * @property {() => unknown} answered Takes the question away.
 * @property {(kept: Kept) => unknown} added
 * @property {(id: string) => unknown} edit Opens the editor on a printed chase, which the service has read.
 */

/**
 * Draws the button that chooses a chase file.
 * @param {Host} host
 * @returns {HTMLElement}
 */
export function drawChooser(host) {
  const choose = (/** @type {File[]} */ files) => add(files, host);
  const parts = fileButton({ title: tr(FILE_HINT) }, choose, tr("Add a chase file"));
  return el("span", { class: "pursuit-chooser" }, ...parts);
}

/**
 * @param {() => unknown} open Shows the form for a printed chase.
 * @returns {HTMLElement}
 */
export function drawPasteButton(open) {
  const title = tr("From a book, a web page or your notes. You see what was understood before it is kept.");
  return button({ title }, open, tr("Paste a chase"));
}

/**
 * Draws the form into which a printed chase is pasted.
 * @param {Host} host
 * @returns {HTMLElement}
 */
export function drawPaste(host) {
  const pasted = { text: "" };
  const blank = trAs(
    "an example, which has to be one that Pursuit can read",
    "The Toll Gate\nChase Points 3\nDC 18 Athletics to climb it, DC 16 Thievery to pick the lock",
  );
  const words = { label: tr("The chase, as it is printed"), hint: tr(PRINTED_HINT), blank };
  const box = drawField({ path: ["text"], kind: "lines", ...words }, pasted);
  const read = () => addFile(new File([pasted.text ?? ""], ""), host);
  return el("div", { class: "pursuit-paste" }, drawForm(tr("Read it"), read, host.explain, box));
}

/**
 * Adds a chase file that is dropped anywhere in `area`, except on a box that takes files of its own.
 * @param {HTMLElement} area
 * @param {Host} host
 */
export function acceptDrops(area, host) {
  const claim = (/** @type {DragEvent} */ event) => {
    const onBox = /** @type {Element} */ (event.target).matches("input[type=file]");
    if (onBox || !event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };
  area.addEventListener("dragover", (event) => {
    if (claim(event)) area.dataset.pursuitDrop = tr("Drop a chase file to add it");
  });
  area.addEventListener("dragleave", () => delete area.dataset.pursuitDrop);
  area.addEventListener("drop", (event) => {
    delete area.dataset.pursuitDrop;
    if (claim(event)) add([...(event.dataTransfer?.files ?? [])], host);
  });
}

/**
 * @param {File[]} files
 * @param {Host} host
 * @returns {Promise<boolean>}
 */
function add(files, host) {
  return host.attempt(async () => {
    if (files.length > 1) throw new Refusal(tr("Drop one chase file at a time."));
    await addFile(files[0], host);
  });
}

/**
 * Keeps the chase in a chase file. A printed one goes to the editor, to be looked over first.
 * @param {File | undefined} chosen
 * @param {Host} host
 */
export async function addFile(chosen, host) {
  const file = chosen && (await fileOf(new File([chosen.slice(0, MOST_BYTES_READ)], chosen.name)));
  if (!file) throw new Refusal(tr(UNREADABLE));
  const { id } = await host.call("printed-read", { file });
  try {
    await (id ? host.edit(id) : keep({ file }, host));
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "name_taken")) throw error;
    await host.ask(tr("That name is taken"), drawQuestion(error.message, file, host));
  }
}

/**
 * @param {Json} body
 * @param {Host} host
 */
async function keep(body, host) {
  const kept = await host.call("preset-add", body);
  await host.answered();
  await host.added(kept);
}

/**
 * @param {string} message
 * @param {Json} file
 * @param {Host} host
 * @returns {HTMLElement}
 */
function drawQuestion(message, file, host) {
  const answers = Object.entries({ keep_both: tr("Keep both"), replace: tr("Replace it") }).map(([answer, label]) => {
    const send = () => keep({ file, if_taken: answer }, host);
    return button({}, () => host.attempt(send), label);
  });
  const cancel = button({}, host.answered, tr("Cancel"));
  const buttons = el("div", { class: "pursuit-buttons" }, ...answers, cancel);
  return el("div", { class: "pursuit-stack" }, el("p", {}, message), buttons);
}
