import "./stand-ins.js";
import { startCountdowns } from "./countdown.js";
import { followLiveRegions } from "./live.js";

const PATIENCE_MS = 5000; // After this, a form's first sending may have been lost.
const sentAt = new WeakMap();

function ask(event, asker) {
  const question = asker?.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
}

// A button asks at its click, because older iPhones do not say which one sent a form.
document.addEventListener("click", (event) => ask(event, event.target.closest("button")), { capture: true });
document.addEventListener("submit", (event) => ask(event, event.target));

// A form marked data-once ignores a second tap. On the window, so that it runs after any question.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[data-once]")) return;
  if (Date.now() - (sentAt.get(form) ?? 0) < PATIENCE_MS) event.preventDefault();
  else sentAt.set(form, Date.now());
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

// The server names a full disk or a damaged database in a header, since htmx shows no error page.
document.addEventListener("server-fault", (event) => window.alert(event.detail.message));

// Any other failure must not look like success either. What a page fetches by itself is tried again anyway.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail: { xhr, requestConfig } }) => {
    const wasAskedFor = requestConfig.verb !== "get" || requestConfig.triggeringEvent?.type === "click";
    const isNamed = xhr.getResponseHeader("HX-Trigger")?.includes("server-fault");
    if (wasAskedFor && !isNamed) window.alert(gettext("That did not get through. Try again."));
  });
}

// First of all listeners, so that in WeChat nothing is asked or sent.
let isTryingAnyway = false;
window.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-print], [data-download], a[download]");
  if (!control || isTryingAnyway || !navigator.userAgent.includes("MicroMessenger")) return;
  event.preventDefault();
  event.stopPropagation();
  const { showTheWayOut } = await import("./wechat.js");
  showTheWayOut(control.matches("[data-print]"), () => {
    isTryingAnyway = true;
    control.click();
    isTryingAnyway = false;
  });
}, { capture: true });

// Over a table the page has a bar of its own, and the site's menu would only lead away.
document.documentElement.classList.toggle("over-table", !!window.frameElement?.closest("#overlay"));
document.querySelector("[data-focus] input[type=text]")?.focus();
followLiveRegions();
startCountdowns();
