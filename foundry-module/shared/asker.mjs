const TYPING_PAUSE_MS = 100;
const REFINING_PAUSE_MS = 400;

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Asks the service for odds, one request at a time. Only the latest question's answers are passed on. */
export class Asker {
  /** @type {Promise<unknown> | undefined} The latest question's first answer. */
  #first;
  /** @type {Promise<unknown>} The quick request that is on its way. A thorough one gives way by itself. */
  #pending = Promise.resolve();
  #question = 0;

  /** Drops the latest question. */
  cancel() {
    this.#question++;
    this.#first = undefined;
  }

  /** Waits for the first answer to the latest question, even if that is replaced meanwhile. */
  async answered() {
    for (let awaited; awaited !== this.#first; ) await (awaited = this.#first);
  }

  /**
   * @template Reply
   * @param {object} question
   * @param {(thorough: boolean) => Promise<Reply>} question.request
   * @param {(reply: Reply) => void} question.show
   * @param {(error: any) => void} question.fail Hears why there is no first answer.
   * @param {boolean} [question.once] It comes from a click: ask at once, and do not refine the answer.
   */
  ask({ request, show, fail, once }) {
    const number = ++this.#question;
    const isLatest = () => number === this.#question;
    const refine = async () => {
      await pause(REFINING_PAUSE_MS);
      const reply = isLatest() && (await request(true).catch(() => undefined));
      if (reply && isLatest()) show(reply);
    };
    const first = async () => {
      if (!once) await pause(TYPING_PAUSE_MS);
      await this.#pending;
      if (!isLatest()) return;
      const asked = request(false);
      this.#pending = asked.catch(() => {});
      const answer = (/** @type {Reply} */ reply) => {
        if (isLatest()) show(reply);
        if (!once) refine();
      };
      await asked.then(answer, (error) => isLatest() && fail(error));
    };
    this.#first = first();
  }
}
