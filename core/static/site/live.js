// Keeps each element marked by the {% live %} tag current: when its socket says "changed", the page is
// fetched again and the element is replaced by its namesake.
const POLL_SECONDS = 30; // Pushes can get lost.
const RETRY_SECONDS = 5;
const PATIENCE_MS = 30000;
const LEAST_GAP_MS = 700;
const MOST_BACK_OFF_MS = 10000;

const followed = new Set();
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

export function replaceRegions(page) {
  // What is marked `data-live-along` causes no refresh, but takes part in any.
  for (const region of document.querySelectorAll("[data-live], [data-live-along]")) {
    const fresh = page.getElementById(region.id);
    // Left alone if it is the same, so as to keep what is selected or scrolled, and a tap under way.
    if (!fresh || fresh.isEqualNode(region)) continue;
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
  followNewPaths();
  document.dispatchEvent(new Event("live:updated"));
}

function pollSeconds() {
  const asked = [...document.querySelectorAll("[data-poll]")].map((region) => Number(region.dataset.poll));
  return Math.max(POLL_SECONDS, ...asked);
}

// Spread out, or pages that were opened together would poll together.
function pollIn(seconds) {
  clearTimeout(poll);
  poll = setTimeout(refresh, 1000 * seconds * (0.75 + Math.random() / 2));
}

async function fetchAgain(address) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    // Only a crowd's regions are told how often to poll. The server answers such pages one at a time.
    const isCrowd = !document.querySelector("[data-live]:not([data-poll])");
    const headers = { "X-Live-Refresh": isCrowd ? "crowd" : "1" };
    const response = await fetch(address, { cache: "no-store", headers, signal: giveUp.signal });
    if (response.status >= 500) throw new Error(response.statusText);
    return response.ok ? await response.text() : null;
  } finally {
    clearTimeout(timer);
  }
}

export async function refresh() {
  wanted = true;
  pollIn(pollSeconds());
  if (busy || document.hidden) return;
  busy = true;
  while (wanted) {
    wanted = false;
    const began = Date.now();
    try {
      const address = location.href;
      const text = await fetchAgain(address);
      // A search may have changed the address meanwhile, and its results must not be overwritten.
      if (address !== location.href) wanted = true;
      else if (text) replaceRegions(new DOMParser().parseFromString(text, "text/html"));
    } catch {
      pollIn(RETRY_SECONDS);
    }
    // A hall full of phones backs off by itself when the server is slow. But it may be the phone that slept.
    await pause(LEAST_GAP_MS + Math.min(3 * (Date.now() - began), MOST_BACK_OFF_MS) * Math.random());
  }
  busy = false;
}

function follow(path, failures = 0) {
  const socket = new WebSocket(socketAddress(path));
  socket.onopen = () => {
    failures = 0;
  };
  socket.onmessage = refresh;
  socket.onclose = () => {
    const wait = Math.min(15000, 500 * 2 ** failures) * (0.5 + Math.random());
    setTimeout(() => follow(path, failures + 1), wait);
  };
}

// A refresh can bring a region that the page did not have.
function followNewPaths() {
  for (const region of document.querySelectorAll("[data-live]")) {
    const path = region.dataset.live;
    if (path && !followed.has(path)) follow(path);
    followed.add(path);
  }
}

export function followLiveRegions() {
  followNewPaths();
  if (!followed.size) return;
  pollIn(pollSeconds());
  document.addEventListener("visibilitychange", refresh);
}
