const waiting = () => [...document.querySelectorAll("#queue [data-case]")].map((row) => row.dataset.case);
const title = document.title.replace(/^\(\d+\) /, "");
let known = waiting();

// A referee who walks the hall is not watching the screen.
document.addEventListener("live:updated", () => {
  const now = waiting();
  if (now.some((number) => !known.includes(number)) && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.([200, 100, 200]);
  }
  document.title = now.length ? `(${now.length}) ${title}` : title;
  known = now;
});

// On a phone the next step of a ruling would otherwise open out of sight.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.closest("#ruling-panel")) document.getElementById("ruling-step")?.scrollIntoView({ block: "nearest" });
});
