// Sends the score page's forms through its outbox, and shows what is waiting there.
import { refresh, replaceRegions } from "../site/live.js";
import { Outbox } from "./outbox.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 10000;

const outbox = new Outbox(() => localStorage, `outbox ${location.pathname}`);
/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const shownRevision = () => Number(find("#sheet").dataset.revision);
let isOffline = false;
/** @type {HTMLButtonElement | null} */
let pressed = null;

function draw() {
  const { steps } = outbox;
  const refusal = steps[0]?.refusal ?? "";
  const areHands = steps.every((step) => step.fields.order);
  const isFinal = steps.length === 1 && "first" in steps[0].fields;
  // Only more hands can follow a step that is waiting. The rest would act on a score that nobody has seen.
  document.body.dataset.waiting = steps.length ? (areHands && !refusal ? "hands" : "step") : "";
  document.body.classList.toggle("behind", steps.length > 0 && (isOffline || refusal !== ""));
  find("#outbox ol").textContent = "";
  for (const { label } of steps) find("#outbox ol").appendChild(document.createElement("li")).textContent = label;
  find("#outbox [data-refusal]").textContent = refusal;
  find("#outbox .refused").hidden = !refusal;
  find("#outbox .offline").hidden = Boolean(refusal);
  find("#outbox [data-act=insist]").hidden = !(areHands ? document.getElementById("pad") : isFinal && "keeping" in find("#sheet").dataset);
}

/** @param {string} words What is wrong with the final score that was typed, if anything. */
function showMistake(words) {
  Object.assign(find("#final-score [role=alert]"), { textContent: words, hidden: !words });
  if (words) find("#final-score").setAttribute("open", "");
}

/** @param {HTMLFormElement} form */
function finalLabel(form) {
  const fields = [...form.querySelectorAll("option:checked, input[type=number]")];
  const figures = fields.map((field) => (field instanceof HTMLInputElement ? field.value : field.textContent));
  return `${form.dataset.label} ${figures.join(" : ")}`;
}

/** @param {import("./outbox.js").Step} step */
async function post({ address, fields, revision }) {
  const body = new URLSearchParams({ ...fields, revision: String(revision) });
  // Signing in since the tap changes the token.
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value");
  if (token) body.set("csrfmiddlewaretoken", token);
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const reply = await fetch(address, { method: "POST", body, headers: { "X-Outbox": "1" }, signal: giveUp.signal });
  const text = await reply.text();
  if (reply.status === 422) {
    showMistake(text);
    return "";
  }
  if (reply.status >= 400 && reply.status < 500) {
    refresh();
    return reply.status === 409 ? text : (find("#outbox").dataset.unusable ?? "");
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  // A hall's Wi-Fi can answer with its own sign-in page.
  if (!reply.ok || !page.getElementById("sheet")) throw new Error("The server was not reached.");
  replaceRegions(page);
  return "";
}

async function send() {
  draw();
  if (outbox.isSending) return;
  try {
    await outbox.send(post);
    isOffline = false;
  } catch {
    isOffline = true;
  }
  draw();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} label What the step is called while it waits.
 * @param {Record<string, string>} more
 */
export function keep(form, label, more = {}) {
  const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  outbox.add({ address: form.action, fields: { ...fields, ...more }, revision: shownRevision(), label });
  send();
}

/** @type {Record<string, () => void>} */
const ACTS = {
  insist: () => outbox.insist(shownRevision()),
  "drop-first": () => outbox.dropFirst(),
  "drop-last": () => outbox.dropLast(),
};

if (document.getElementById("outbox")) {
  document.addEventListener("click", (event) => {
    // Older iPhones do not say which button sent a form.
    pressed = /** @type {Element} */ (event.target).closest("button");
    if (event.defaultPrevented || !pressed?.dataset.act) return;
    ACTS[pressed.dataset.act]();
    send();
  });
  window.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || !form.closest("#sheet, #final-score")) return;
    event.preventDefault();
    if (outbox.steps.length || pressed?.form !== form) return;
    showMistake("");
    const label = form.dataset.label ? finalLabel(form) : pressed.textContent;
    keep(form, label ?? "", pressed.name ? { [pressed.name]: pressed.value } : {});
  });
  window.addEventListener("online", send);
  document.addEventListener("live:updated", draw);
  setInterval(() => outbox.steps.length && send(), RETRY_MS);
  send();
}
