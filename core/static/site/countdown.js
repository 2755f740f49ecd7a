// <span data-countdown="754"> counts down from that many seconds. Seconds, not a time of day, because
// a phone's clock may be wrong.
const endings = new WeakMap();

export function formatSeconds(total) {
  const whole = Math.max(0, Math.ceil(total));
  const two = (n) => String(n).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(whole % 60)}`;
}

function tick() {
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const seconds = Number(element.dataset.countdown);
    if (!endings.has(element)) endings.set(element, Date.now() + seconds * 1000);
    const left = "paused" in element.dataset ? seconds : (endings.get(element) - Date.now()) / 1000;
    const text = formatSeconds(left);
    if (element.textContent !== text) element.textContent = text;
  }
}

export function startCountdowns() {
  tick();
  setInterval(tick, 250);
  document.addEventListener("live:updated", tick);
}
