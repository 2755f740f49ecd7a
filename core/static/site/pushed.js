// Keeps the regions marked data-pushed current, from the patches on the socket that #pushes names.
import { setServerTime } from "./countdown.js";
import { morphChildren, patched, piecesOf } from "./patches.js";

export class PushedRegions {
  /** @param {Document} page As it came from the server, before any script has added to its regions. */
  constructor(page) {
    const { path, version, digest, pieces, now } = /** @type {HTMLElement} */ (page.getElementById("pushes")).dataset;
    this.pieces = piecesOf([...page.querySelectorAll("[data-pushed]")].map((region) => region.innerHTML));
    this.path = path;
    this.version = version;
    // If the browser's parser added a tag, the patches would not fit. With no digest, the whole is sent.
    this.digest = this.pieces.length === Number(pieces) ? digest : "";
    setServerTime(Number(now));
  }

  get address() {
    return `${this.path}?version=${this.version}&digest=${this.digest}`;
  }

  /**
   * @param {string} text
   * @returns {boolean} False if a patch before this one is missing.
   */
  receive(text) {
    const { from, to, version, steps } = JSON.parse(text);
    if (from !== null && from !== this.digest) return false;
    this.pieces = patched(this.pieces, steps);
    this.digest = to;
    this.version = version;
    const fresh = document.createElement("template");
    fresh.innerHTML = this.pieces.join("");
    document.querySelectorAll("[data-pushed]").forEach((region, index) => {
      morphChildren(region, fresh.content.children[index]);
    });
    return true;
  }
}
