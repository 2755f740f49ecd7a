// On a phone a score is tapped in: the keys follow the cursor, and are those in its box's `data-keys`.
const keypad = document.createElement("div");
keypad.className = "keypad";

/**
 * @param {HTMLInputElement} box
 * @param {string} label
 * @param {(typed: string[]) => string[]} change
 */
function key(box, label, change) {
  const button = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1, textContent: label });
  button.addEventListener("click", () => {
    if (box.readOnly) return;
    box.value = change(box.value.split(" ").filter(Boolean)).join(" ");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return button;
}

/** @param {EventTarget | null} box */
function moveTo(box) {
  if (!(box instanceof HTMLInputElement) || !box.dataset.keys) return;
  const keys = box.dataset.keys.split(" ");
  keypad.replaceChildren(
    // A third tap begins again.
    ...keys.map((label) => key(box, label, (typed) => (typed.length === 1 ? [...typed, label] : [label]))),
    key(box, gettext("Erase"), (typed) => typed.slice(0, -1)),
  );
  box.parentElement?.append(keypad);
}

export function startKeypad() {
  document.addEventListener("focusin", (event) => moveTo(event.target));
  // The cursor stays in the box.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  moveTo(document.querySelector("[data-keys]"));
}
