// Shows what a typed result is worth. The server does the reading, so it is read one way only.
const SLIP_FIELDS = ["outcome", "score", "tie", "despite"];

export function typedIn(form) {
  return new URLSearchParams(SLIP_FIELDS.map((name) => [name, form.elements[name]?.value ?? ""]));
}

export function isBlank(form) {
  return !form.elements.score?.value.trim() && !form.elements.outcome?.value;
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
}

export async function showPoints(form) {
  const output = form.querySelector("output");
  const typed = typedIn(form).toString();
  if (isBlank(form)) return output.replaceChildren();
  try {
    const response = await fetch(`${form.dataset.preview}?${typed}`, { redirect: "error" });
    const preview = parse(await response.text());
    if (!response.ok || typed !== typedIn(form).toString() || form.ariaBusy) return;
    output.replaceChildren(preview);
    const tie = form.querySelector(".tie");
    if (tie) tie.hidden = !("asksTie" in preview.dataset);
  } catch {
    // Saving will say what is wrong.
  }
}
