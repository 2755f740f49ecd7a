// Keeps each element marked by the {% live %} tag current: when its socket says "changed", the page is
// fetched again and the element is replaced by its namesake.
const POLL_SECONDS = 30; // Pushes can get lost.
const LEAST_GAP_MS = 700;

let busy = false;
let wanted = false;
let poll;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function socketAddress(path) {
  return `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
}

function isBeingEdited(region) {
  const focused = document.activeElement;
  return region.contains(focused) && focused.matches("input, select, textarea");
}

function replaceRegions(page) {
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (!fresh) continue;
    if (isBeingEdited(region)) {
      region.addEventListener("focusout", () => setTimeout(refresh, 500), { once: true });
      continue;
    }
    for (const open of region.querySelectorAll("details[id][open]")) {
      page.getElementById(open.id)?.setAttribute("open", "");
    }
    const focusedId = document.activeElement?.id;
    region.replaceWith(fresh);
    if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
    window.htmx?.process(fresh);
  }
  document.dispatchEvent(new Event("live:updated"));
}

function pollLater() {
  const asked = [...document.querySelectorAll("[data-poll]")].map((region) => Number(region.dataset.poll));
  clearTimeout(poll);
  poll = setTimeout(refresh, 1000 * Math.max(POLL_SECONDS, ...asked));
}

async function refresh() {
  wanted = true;
  pollLater();
  if (busy || document.hidden) return;
  busy = true;
  while (wanted) {
    wanted = false;
    const began = Date.now();
    try {
      const address = location.href;
      const response = await fetch(address, { cache: "no-store", headers: { "X-Live-Refresh": "1" } });
      const text = await response.text();
      // A search may have changed the address meanwhile, and its results must not be overwritten.
      if (address !== location.href) wanted = true;
      else if (response.ok) replaceRegions(new DOMParser().parseFromString(text, "text/html"));
    } catch {
      // Offline: the socket's return or the next poll tries again.
    }
    // A hall full of phones backs off by itself when the server is slow.
    await pause(LEAST_GAP_MS + 3 * (Date.now() - began) * Math.random());
  }
  busy = false;
}

function follow(path, failures = 0, again = false) {
  const socket = new WebSocket(socketAddress(again ? `${path}&again` : path));
  socket.onopen = () => {
    failures = 0;
  };
  socket.onmessage = refresh;
  socket.onclose = () => {
    const wait = Math.min(15000, 500 * 2 ** failures) * (0.5 + Math.random());
    setTimeout(() => follow(path, failures + 1, true), wait);
  };
}

export function followLiveRegions() {
  const paths = new Set([...document.querySelectorAll("[data-live]")].map((region) => region.dataset.live));
  if (!paths.size) return;
  for (const path of paths) if (path) follow(path);
  pollLater();
  document.addEventListener("visibilitychange", refresh);
}
