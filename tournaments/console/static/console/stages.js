// Keeps the sentences, the forecast and the choice of controls in step with what is typed.
// The server does the reading, so a plan is read one way only.
export {};

const PAUSE_MS = 250;
const form = /** @type {HTMLFormElement} */ (document.querySelector("[data-planner]"));
let timer = 0;

function typed() {
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  body.set("action", "preview");
  return body;
}

/**
 * Only what is around the controls is replaced, so that no typing and no focus is lost.
 * @param {Document} fresh
 */
function follow(fresh) {
  const [loaded, wanted] = [document, fresh].map((page) => page.getElementById("from-template"));
  if (loaded && wanted && loaded.dataset.loaded !== wanted.dataset.loaded) loaded.replaceWith(wanted.cloneNode(true));
  for (const part of form.querySelectorAll("[data-follows]")) {
    const now = fresh.getElementById(part.id);
    if (now && now.innerHTML !== part.innerHTML) part.replaceChildren(...now.childNodes);
  }
  for (const part of form.querySelectorAll("[data-optional]")) {
    const isUnwanted = Boolean(fresh.getElementById(part.id)?.hidden);
    part.toggleAttribute("hidden", isUnwanted && !part.contains(document.activeElement));
  }
  for (const control of form.querySelectorAll(".field > input[id], .field > select[id]")) {
    const now = fresh.getElementById(control.id);
    if (now && control.parentElement && now.parentElement) showErrors(control.parentElement, now.parentElement);
    control.setAttribute("placeholder", now?.getAttribute("placeholder") ?? "");
  }
  document.getElementById("refusal")?.remove();
}

/**
 * @param {HTMLElement} field
 * @param {HTMLElement} now
 */
function showErrors(field, now) {
  field.querySelector(".errorlist")?.remove();
  field.append(...now.querySelectorAll(".errorlist"));
  field.className = now.className;
}

async function preview() {
  const body = typed();
  try {
    const response = await fetch(location.href, { method: "POST", body, redirect: "error" });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    // Later typing has asked for its own.
    if (body.toString() !== typed().toString()) return;
    if (!response.ok) throw new Error(response.statusText);
    follow(fresh);
  } catch {
    document.getElementById("forecast")?.replaceChildren(gettext("The forecast could not be updated. Check the connection."));
  }
  form.ariaBusy = null;
  document.getElementById("from-template")?.removeAttribute("inert");
}

form.addEventListener("input", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  // Its controls are about to be replaced, with whatever would be typed into them.
  if (control.name === "template") document.getElementById("from-template")?.setAttribute("inert", "");
  form.ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(preview, ["text", "number", "date"].includes(control.type) ? PAUSE_MS : 0);
});
