// The table's socket (docs/table-protocol.md): heartbeat, reconnecting, and resending what was not answered.
import { socketAddress } from "../site/socket.js";

const PING_MS = 5000;
const PATIENCE_MS = 4000;
const RETRY_MS = 1000;
const FINAL_CLOSES = { 4401: "signed-out", 4403: "refused", 4409: "replaced" };

export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/**
 * `onMessage` gets whatever answers nothing; `onState` gets open, lost, replaced, refused or signed-out.
 * A socket at `path` is one that moves from table to table, and `key` may then be empty.
 */
export function connect({ key, path, isSignedIn }, { onMessage, onState }) {
  const commands = new Map();
  const questions = new Map();
  let socket = null;
  let seq = null;
  let failures = 0;
  let stopped = false;
  let isAsked = true;
  let retry, watchdog;

  function transmit(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function expectAnswer(ms) {
    if (!watchdog) watchdog = setTimeout(() => drop("lost"), ms);
  }

  function calmWatchdog() {
    clearTimeout(watchdog);
    watchdog = null;
  }

  function open() {
    clearTimeout(retry);
    // Only the player's own tap takes the seat back from another device.
    if (stopped) isAsked = true;
    stopped = false;
    if (socket) return;
    const query = [
      path && key && `table=${key}`,
      seq !== null && `since=${seq}`,
      !isAsked && "resume=1",
      isSignedIn && "signed_in=1",
    ];
    const address = `${path || `/ws/tables/${key}/`}?${query.filter(Boolean).join("&")}`;
    socket = new WebSocket(socketAddress(address.replace(/\?$/, "")));
    socket.onopen = () => {
      // In a crowd the handshake waits its turn, which must not use up the time for the first answer.
      calmWatchdog();
      expectAnswer(3 * PATIENCE_MS);
      commands.forEach(({ message }) => transmit(message));
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = ({ code }) => drop(FINAL_CLOSES[code] ?? "lost");
    expectAnswer(3 * PATIENCE_MS);
  }

  // A dead socket can take minutes to say so, so it is abandoned and not waited for.
  function drop(state) {
    calmWatchdog();
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    questions.forEach((resolve) => resolve(null));
    questions.clear();
    stopped = state !== "lost";
    if (!stopped) retry = setTimeout(open, Math.min(8000, 400 * 2 ** failures++) * (0.5 + Math.random() / 2));
    onState(state);
  }

  function receive(message) {
    calmWatchdog();
    if (message.type === "replaced") return drop("replaced");
    if (questions.has(message.id)) {
      questions.get(message.id)(message.type === "error" ? null : message);
      return questions.delete(message.id);
    }
    if (commands.has(message.id)) return settle(message);
    if (message.type === "table") changeTable(message.key);
    if (message.type === "update") seq = message.seq;
    if (message.type === "update" || message.type === "screen") [failures, isAsked] = [0, false];
    return onMessage(message);
  }

  // What was meant for one table must not reach the next.
  function changeTable(next) {
    if (next === key) return;
    [key, seq] = [next, null];
    commands.forEach(({ resolve }) => resolve({ type: "error", code: "match_over" }));
    commands.clear();
  }

  function settle(answer) {
    const { message, resolve } = commands.get(answer.id);
    if (answer.code === "unavailable" || answer.code === "too_fast") {
      setTimeout(() => commands.has(answer.id) && transmit(message), RETRY_MS);
      return;
    }
    commands.delete(answer.id);
    resolve(answer);
  }

  function probe(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    transmit(message);
    expectAnswer(PATIENCE_MS);
  }

  function wake() {
    if (stopped || document.hidden) return;
    if (socket) probe({ type: "sync", since: seq ?? 0 });
    else open();
  }

  setInterval(() => probe({ type: "ping" }), PING_MS);
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("pageshow", wake);
  window.addEventListener("online", wake);
  // The hall's network may work with no internet, so being "offline" only prompts a fresh try.
  window.addEventListener("offline", () => drop("lost"));

  return {
    reopen: open,
    transmit,
    /** Resolves with the ack or the error, however many connections that takes. */
    command(type, fields = {}) {
      const message = { type, id: randomHex(10), seq, ...fields };
      transmit(message);
      return new Promise((resolve) => commands.set(message.id, { message, resolve }));
    },
    /** Resolves with the answer, or with null if there will be none. */
    ask(type, fields = {}) {
      if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(null);
      const id = randomHex(6);
      transmit({ type, id, ...fields });
      return new Promise((resolve) => questions.set(id, resolve));
    },
  };
}
