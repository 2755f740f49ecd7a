// The steps that a phone has taken and the server has not yet accepted, oldest first.
// Each names the sheet's revision that it follows, so the server carries it out once however often it is sent.

/**
 * @typedef {object} Step
 * @property {string} address
 * @property {Record<string, string>} fields
 * @property {number} revision
 * @property {string} label
 * @property {string} [refusal] Why the server would not take it. The steps after it wait for the player.
 */

export class Outbox {
  /**
   * @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} storage
   * @param {string} key
   */
  constructor(storage, key) {
    this.storage = storage;
    this.key = key;
    this.isSending = false;
    /** @type {Step[]} */
    this.steps = [];
    try {
      this.steps = JSON.parse(storage().getItem(key) ?? "[]");
    } catch {
      // With storage turned off, steps last as long as the page.
    }
  }

  /** @param {Step} step Its revision is the one that the page shows. */
  add(step) {
    const last = this.steps[this.steps.length - 1];
    this.keep([...this.steps, last ? { ...step, revision: last.revision + 1 } : step]);
  }

  dropFirst() {
    this.keep(this.steps.slice(1));
  }

  dropLast() {
    this.keep(this.steps.slice(0, -1));
  }

  /** @param {number} revision The sheet as the player has now seen it, which the steps are to follow. */
  insist(revision) {
    this.keep(this.steps.map((step, index) => ({ ...step, revision: revision + index, refusal: undefined })));
  }

  /**
   * Sends the steps in order, until one is refused. Rejects if `post` does, and then keeps what is left.
   * @param {(step: Step) => Promise<string>} post Gives the refusal, or "" if the step was accepted.
   */
  async send(post) {
    if (this.isSending) return;
    this.isSending = true;
    try {
      while (this.steps.length && !this.steps[0].refusal) {
        const step = this.steps[0];
        const refusal = await post(step);
        const rest = this.steps.filter((each) => each !== step);
        this.keep(refusal ? [{ ...step, refusal }, ...rest] : rest);
      }
    } finally {
      this.isSending = false;
    }
  }

  /** @param {Step[]} steps */
  keep(steps) {
    this.steps = steps;
    try {
      if (steps.length) this.storage().setItem(this.key, JSON.stringify(steps));
      else this.storage().removeItem(this.key);
    } catch {
      // As in the constructor.
    }
  }
}
