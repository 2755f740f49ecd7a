// A call from the online table points at the latest event that the caller had seen.

export {};

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const { seq } = document.body.dataset;
  if (seq && target.closest("#referee-call")) detail.parameters.event = seq;
});

document.addEventListener("referee:called", () => document.getElementById("menu-close")?.click());

// The button is often the last thing on the screen, and its reasons would open out of sight.
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".referee-call[open]")) target.scrollIntoView({ block: "nearest" });
}, true);
