// Adding a chase file, by dropping it or choosing it. The service reads the file, and says what is wrong with it.

/** @import {Kept} from "./replies.mjs" */
/** @import {Json, Localize} from "./types.mjs" */
import { fileOf } from "./controls.mjs";
import { button, el } from "./dom.mjs";
import { Refusal } from "./link.mjs";

/** One byte past the service's limit: enough for it to refuse a dropped video, without reading all of that. */
const MOST_BYTES_READ = 5_000_001;

/**
 * What the console and Foundry each do in their own way.
 * @typedef {object} Host
 * @property {(operation: string, body: Json) => Promise<any>} call
 * @property {Localize} localize
 * @property {(work: () => unknown) => Promise<boolean>} attempt Tells the user of a refusal.
 * @property {(title: string, question: HTMLElement) => unknown} ask
 * @property {() => unknown} answered Takes the question away.
 * @property {(kept: Kept) => unknown} added
 */

/**
 * Draws the button that chooses a chase file.
 * @param {Host} host
 * @returns {HTMLElement}
 */
export function drawChooser(host) {
  const input = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.addEventListener("change", () => {
    const chosen = [...(input.files ?? [])];
    // A browser takes the same file, chosen again, for no change.
    input.value = "";
    if (chosen.length) add(chosen, host);
  });
  const choose = button({ title: host.localize("Files.Hint") }, () => input.click(), host.localize("Files.Add"));
  return el("span", { class: "pursuit-chooser" }, choose, input);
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
    if (claim(event)) area.dataset.pursuitDrop = host.localize("Files.Drop");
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
    if (files.length > 1) throw new Refusal(host.localize("Files.OneAtATime"));
    const file = files[0] && (await fileOf(new File([files[0].slice(0, MOST_BYTES_READ)], files[0].name)));
    if (!file) throw new Refusal(host.localize("Files.Unreadable"));
    try {
      await host.added(await host.call("preset-add", { file }));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "name_taken")) throw error;
      await host.ask(host.localize("Files.Taken"), drawQuestion(error.message, file, host));
    }
  });
}

/**
 * @param {string} message
 * @param {Json} file
 * @param {Host} host
 * @returns {HTMLElement}
 */
function drawQuestion(message, file, host) {
  const answers = ["keep_both", "replace"].map((answer) => {
    const send = async () => {
      const kept = await host.call("preset-add", { file, if_taken: answer });
      await host.answered();
      await host.added(kept);
    };
    return button({}, () => host.attempt(send), host.localize(`Files.${answer}`));
  });
  const cancel = button({}, host.answered, host.localize("Files.Cancel"));
  const buttons = el("div", { class: "pursuit-buttons" }, ...answers, cancel);
  return el("div", { class: "pursuit-stack" }, el("p", {}, message), buttons);
}
