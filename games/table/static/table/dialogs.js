// Modal questions. iPhones before iOS 15.4 know no <dialog>, so there panels.css stands in for it.
import { byId } from "./dom.js";

const settlers = new Map();

export const isDialogOpen = () => !!document.querySelector("dialog[open]");

function setStandInOpen(dialog, open) {
  dialog.toggleAttribute("open", open);
  document.body.classList.toggle("stand-in-open", isDialogOpen());
}

/** Resolves with the value of the button that closed it, which is empty for a cancel. */
export function openDialog(id) {
  const dialog = byId(id);
  closeDialog(id);
  if (dialog.showModal) dialog.showModal();
  else setStandInOpen(dialog, true);
  return new Promise((resolve) => settlers.set(id, resolve));
}

export function closeDialog(id, value = "") {
  const dialog = byId(id);
  if (dialog.close) dialog.close();
  else setStandInOpen(dialog, false);
  settlers.get(id)?.(value);
  settlers.delete(id);
}

export function startDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.classList.toggle("stand-in", !dialog.showModal);
    dialog.addEventListener("cancel", () => closeDialog(dialog.id));
    dialog.addEventListener("click", ({ target }) => {
      if (target.matches(".answers button")) closeDialog(dialog.id, target.value);
    });
  }
}
