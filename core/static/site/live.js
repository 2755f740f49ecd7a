// Keeps each element marked by the {% live %} tag current: when its socket says "changed", the page is
// fetched again and the element is replaced by its namesake. What a whole hall shares is pushed instead.
import { PushedRegions } from "./pushed.js";
import { Follower } from "./socket.js";

const POLL_SECONDS = 30; // Pushes can get lost.
const RETRY_SECONDS = 5;
const PATIENCE_MS = 30000;
const LEAST_GAP_MS = 700;
const MOST_BACK_OFF_MS = 10000;
const LONGEST_TAP_MS = 2000;

const followed = new Map(); // By path.
let pushed = null;
let pushes = null;
let busy = false;
let wanted = false;
let poll;
let pressedAt = -Infinity;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A button that is replaced between the press and the release gets no click.
const isBeingTapped = () => performance.now() - pressedAt < LONGEST_TAP_MS;
addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
for (const type of ["click", "pointercancel"]) addEventListener(type, () => (pressedAt = -Infinity), true);

function isBeingEdited(region) {
  const focused = document.activeElement;
  return region.contains(focused) && focused.matches("input, select, textarea");
}

const announceUpdate = () => document.dispatchEvent(new Event("live:updated"));

export function replaceRegions(page) {
  const nextPushed = page.getElementById("pushes") && new PushedRegions(page);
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
  followPaths();
  followPushes(nextPushed);
  announceUpdate();
}

// The server mends a lost push of a watch or a shared page, so those poll only while their socket is down.
function check() {
  const followers = [...followed.values(), ...(document.getElementById("pushes") ? [pushes] : [])];
  if (followers.some((each) => !each?.isOpen) || document.querySelector("[data-live]:not([data-watched])")) {
    refresh();
    return;
  }
  // A socket that died without a word closes only when something is sent on it.
  for (const { socket } of followers) socket.send("");
  pollIn(POLL_SECONDS);
}

// Spread out, or pages that were opened together would poll together.
function pollIn(seconds, action = check) {
  clearTimeout(poll);
  poll = setTimeout(action, 1000 * seconds * (0.75 + Math.random() / 2));
}

async function fetchAgain(address) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const headers = { "X-Live-Refresh": "1" };
    const response = await fetch(address, { cache: "no-store", headers, signal: giveUp.signal });
    if (response.status >= 500) throw new Error(response.statusText);
    return response.ok ? await response.text() : null;
  } finally {
    clearTimeout(timer);
  }
}

function warnOutOfDate() {
  if (document.getElementById("out-of-date")) return;
  const textContent = gettext("The server cannot be reached, so this may be out of date.");
  const warning = Object.assign(document.createElement("p"), { id: "out-of-date", textContent });
  warning.setAttribute("role", "alert");
  document.body.append(warning);
}

export async function refresh() {
  wanted = true;
  pollIn(POLL_SECONDS);
  if (busy || document.hidden) return;
  busy = true;
  while (wanted) {
    wanted = false;
    const began = Date.now();
    try {
      const address = location.href;
      const text = await fetchAgain(address);
      document.getElementById("out-of-date")?.remove();
      // A search may have changed the address meanwhile, and its results must not be overwritten.
      if (address !== location.href || isBeingTapped()) wanted = true;
      else if (text) replaceRegions(new DOMParser().parseFromString(text, "text/html"));
    } catch {
      warnOutOfDate();
      pollIn(RETRY_SECONDS, refresh);
    }
    // A hall full of phones backs off by itself when the server is slow. But it may be the phone that slept.
    await pause(LEAST_GAP_MS + Math.min(3 * (Date.now() - began), MOST_BACK_OFF_MS) * Math.random());
  }
  busy = false;
}

// A refresh can bring a region that the page did not have, or take one away.
function followPaths() {
  const paths = [...document.querySelectorAll("[data-live]")].map((region) => region.dataset.live);
  for (const [path, follower] of followed) {
    if (paths.includes(path)) continue;
    followed.delete(path);
    follower.close();
  }
  for (const path of paths) {
    if (!followed.has(path)) followed.set(path, new Follower(() => path, refresh));
  }
}

// A hidden page follows nothing. It is fetched again when it is shown.
function followPushes(regions) {
  const receive = (text) => (regions.receive(text) ? announceUpdate() : followPushes(regions));
  pushed = regions;
  pushes?.close();
  pushes = regions && !document.hidden ? new Follower(() => regions.address, receive, refresh) : null;
}

export function followLiveRegions() {
  followPaths();
  if (document.getElementById("pushes")) followPushes(new PushedRegions(document));
  if (!pushed && !document.querySelector("[data-live]")) return;
  pollIn(POLL_SECONDS);
  // A hall's network may work with no internet, so only a fetch can tell.
  for (const type of ["offline", "online"]) addEventListener(type, refresh);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) followPushes(pushed);
    refresh();
  });
}
