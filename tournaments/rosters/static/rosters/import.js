// Sends the list with the preview's choices after every change, and shows the server's preview.
const TYPING_PAUSE_MS = 350;
const [form, preview, failure, chooser, fileName, pasted] = ["import", "preview", "failure", "file", "file-name", "pasted"].map(
  (id) => document.getElementById(id),
);
const hint = fileName.textContent;

let list = null;
let latest = null;
let typing = 0;

function fail(message) {
  failure.textContent = message;
  failure.hidden = false;
}

// What is on the screen no longer shows what would be imported.
function outdate() {
  latest?.abort();
  preview.setAttribute("aria-busy", "true");
  preview.querySelector("[name=confirm]")?.setAttribute("disabled", "");
}

async function send({ confirm = false, editing = "", focus = "" } = {}) {
  // An edit is only what was changed, so the rest still follows the list.
  for (const field of preview.querySelectorAll("[data-editor] [name]:not([data-touched])")) field.removeAttribute("name");
  const body = new FormData(form);
  body.set("editing", editing);
  body.set("list", list, "list");
  if (confirm) body.set("confirm", "1");
  outdate();
  const request = (latest = new AbortController());
  try {
    const response = await fetch(location.pathname, { method: "POST", body, signal: request.signal });
    if (response.redirected) return location.reload(); // The session has ended.
    if (response.headers.has("HX-Redirect")) return location.assign(response.headers.get("HX-Redirect"));
    if (!response.ok) throw new Error(response.statusText);
    show(await response.text());
    if (focus) document.getElementById(focus)?.focus();
  } catch {
    if (request.signal.aborted) return;
    preview.removeAttribute("aria-busy");
    if (confirm) preview.querySelector("[name=confirm]")?.removeAttribute("disabled");
    fail(gettext("The server did not answer. Try again: nobody will be added twice."));
  }
}

function show(html) {
  const focused = document.activeElement?.id;
  failure.hidden = true;
  preview.innerHTML = html;
  preview.removeAttribute("aria-busy");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function forget(selector) {
  for (const control of preview.querySelectorAll(selector)) control.removeAttribute("name");
}

function use(blob) {
  list = blob;
  forget("input, select");
  if (blob.size <= Number(chooser.dataset.maxBytes)) return send();
  outdate();
  show("");
  fail(gettext("The list is larger than 5 MB. Save only the names and try again."));
}

async function useFile(file) {
  if (!file) return;
  clearTimeout(typing);
  pasted.value = "";
  fileName.textContent = file.name;
  try {
    // A copy, because the browser will not send a file that has since been saved again.
    use(new Blob([await file.slice(0, Number(chooser.dataset.maxBytes) + 1).arrayBuffer()]));
  } catch {
    fail(gettext("The file cannot be opened. Close it in other programs and choose it again."));
  }
  chooser.value = ""; // So that choosing the same file again, once it is mended, is noticed.
}

chooser.addEventListener("change", () => useFile(chooser.files[0]));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  useFile(event.dataTransfer.files[0]);
});

pasted.addEventListener("input", () => {
  fileName.textContent = hint;
  outdate();
  clearTimeout(typing);
  // The byte-order mark spares the server a guess at the encoding.
  typing = setTimeout(() => use(new Blob(["\ufeff", pasted.value])), TYPING_PAUSE_MS);
});

function closeEditor(editor, how) {
  const key = editor.dataset.editor;
  if (how === "discard") forget("[data-editor] [name]");
  if (how === "reset") forget(`[name^="edit.${key}."]`);
  // Answers about who a name is go by its place in the row, where another name may now stand.
  if (how === "reset" || editor.querySelector('[data-touched][name$=".players"]')) forget(`[name^="who${key.split(".")[0]}."]`);
  send({ focus: `edit${key}` });
}

form.addEventListener("click", ({ target }) => {
  if (target.dataset.edit) send({ editing: target.dataset.edit, focus: `edit.${target.dataset.edit}.players` });
  if (target.dataset.close) closeEditor(target.closest("[data-editor]"), target.dataset.close);
});

form.addEventListener("keydown", (event) => {
  const editor = event.target.closest("[data-editor]");
  if (!editor || event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  closeEditor(editor, "keep");
});

form.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-editor]")) return;
  target.name = target.id;
  target.dataset.touched = "";
});

form.addEventListener("change", ({ target }) => {
  if (target.closest("[data-editor]")) return;
  const name = target.dataset.name ?? target.name;
  if (target.matches("[data-starts-over]")) forget("input, select");
  // A control is sent only once it is touched; until then the server works out its value.
  target.name = name;
  send();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send({ confirm: true });
});
