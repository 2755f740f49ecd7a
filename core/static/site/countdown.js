// <span data-countdown="754"> counts down from that many seconds. Seconds, not a time of day, because
// a phone's clock may be wrong. <span data-appears-in="754" hidden> shows itself after that many.
// HTML that is kept and shared cannot say how long is left, so <span data-ends-at> says when, by the server's clock.
const endings = new WeakMap();
let serverAheadMs = 0;

export const serverNow = () => Date.now() + serverAheadMs;

export function setServerTime(now) {
  serverAheadMs = now - Date.now();
}

export function formatSeconds(total) {
  const whole = Math.max(0, Math.ceil(total));
  const two = (n) => String(n).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(whole % 60)}`;
}

function secondsLeft(element, seconds) {
  if (!endings.has(element)) endings.set(element, Date.now() + seconds * 1000);
  return "paused" in element.dataset ? seconds : (endings.get(element) - Date.now()) / 1000;
}

function tick() {
  for (const element of document.querySelectorAll("[data-countdown], [data-ends-at]")) {
    const { countdown, endsAt } = element.dataset;
    const text = formatSeconds(endsAt ? endsAt - serverNow() / 1000 : secondsLeft(element, Number(countdown)));
    if (element.textContent !== text) element.textContent = text;
  }
  for (const element of document.querySelectorAll("[data-appears-in][hidden]")) {
    if (secondsLeft(element, Number(element.dataset.appearsIn)) <= 0) element.hidden = false;
  }
}

export function startCountdowns() {
  tick();
  setInterval(tick, 250);
  document.addEventListener("live:updated", tick);
}
