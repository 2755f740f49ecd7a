// A call from the online table points at the latest event that the caller had seen.

export {};

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const { seq } = document.body.dataset;
  if (seq && target.closest("#referee-call")) detail.parameters.event = seq;
});

document.addEventListener("referee:called", () => document.getElementById("menu-close")?.click());

// A call that is lost on the way must not look as if it had been made.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => {
    if (target.closest("#referee-call")) window.alert(gettext("That did not get through. Try again."));
  });
}

// The button is often the last thing on the screen, and its reasons would open out of sight.
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".referee-call[open]")) target.scrollIntoView({ block: "nearest" });
}, true);
