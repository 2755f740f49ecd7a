// What pages may use although a stated browser lacks it. For a single line, a comment does: see docs/development.md.

/** @param {string[]} names */
const properties = (...names) => names.map((name) => `css.properties.${name}`);

/** @type {import("./check.js").Allowance[]} */
export const ALLOWED = [
  {
    features: ["api.Element.replaceChildren", ...properties("gap.flex_context")],
    why: "site/stand-ins.js supplies them.",
  },
  { features: properties("overflow-wrap.anywhere"), why: "site.css falls back on break-word." },
  {
    features: [
      "api.Element.ariaBusy",
      "css.selectors.backdrop",
      "css.selectors.focus-visible",
      "html.elements.img.loading",
      "html.global_attributes.autofocus",
      ...properties("accent-color", "forced-color-adjust", "overscroll-behavior", "text-wrap", "user-select.all"),
      ...properties("print-color-adjust.exact", "scroll-margin", "scroll-margin-block"),
    ],
    why: "Finishing touches: the page works the same without them.",
  },
  {
    features: [
      "api.DragEvent.dataTransfer",
      "api.Element.contextmenu_event",
      ...properties("cursor.default", "cursor.none", "cursor.pointer"),
    ],
    why: "They are for a mouse, and only phones lack them.",
  },
  {
    features: ["css.at-rules.page", ...properties("size", "page", "break-after.avoid", "break-before.avoid")],
    why: "Without them a sheet still prints, on the paper chosen in the browser's dialog.",
  },
  {
    features: ["api.UserActivation.hasBeenActive", "api.WakeLock.request"],
    why: "They can be reached only through a member of `navigator`, which is checked itself.",
  },
  {
    features: ["api.Document.fullscreenElement", "api.Document.exitFullscreen"],
    files: ["wall/projector.js"],
    why: "Where there is no full screen, the first is undefined and the second is not reached.",
  },
  {
    features: ["api.HTMLDialogElement.cancel_event", "api.HTMLDialogElement.showModal", "html.elements.dialog"],
    files: ["table/dialogs.js", "table/table.html"],
    why: "table/dialogs.js stands in for a dialog.",
  },
  { features: ["api.HTMLElement.inert"], files: ["table/overlay.js"], why: "The overlay covers the table anyway." },
  { features: ["api.AudioContext"], files: ["table/signals.js"], why: "It falls back on webkitAudioContext." },
  {
    features: properties("align-content.end", "align-content.start", "align-self.end", "align-self.start", "place-self.start"),
    files: ["screen/screen.css", "table/panels.css", "table/table.css"],
    why: "These are in grids, and the browsers lack them only in flex boxes.",
  },
  {
    features: ["api.Document.parseHTMLUnsafe_static", "api.Document.startViewTransition", "api.Element.moveBefore"],
    files: ["htmx.min.js"],
    why: "htmx tests for each.",
  },
];
