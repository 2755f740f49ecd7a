// Follows the public socket, and polls for as long as that is down.
const NOT_PUBLIC = 4404;
const { address } = document.body.dataset;
const language = document.documentElement.lang;
const find = (selector) => document.querySelector(selector);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** A narrow frame hides the columns that the public page hides on a phone. */
function figures(tag, columns, texts) {
  return texts.map((text, index) =>
    Object.assign(element(tag, text), { className: columns[index].is_main ? "" : "wide-only" }),
  );
}

function line({ rank, cells, status }, entry, columns) {
  const name = element("td", entry.name, status && element("mark", status), element("small", entry.club));
  return element("tr", element("td", rank ?? "–"), name, ...figures("td", columns, cells));
}

function table({ title, columns, rows }, entries) {
  const { rank, entry } = find("#tables").dataset;
  const headings = figures("th", columns, columns.map((column) => column.heading));
  return element(
    "table",
    title && element("caption", title),
    element("thead", element("tr", element("th", rank), element("th", entry), ...headings)),
    element("tbody", ...rows.map((row) => line(row, entries.get(row.entry), columns))),
  );
}

function clubTable({ title, headings, rows }) {
  const row = (tag, texts) => element("tr", ...texts.map((text) => element(tag, text)));
  const body = element("tbody", ...rows.map((texts) => row("td", texts)));
  const made = element("table", element("caption", title), element("thead", row("th", headings)), body);
  return Object.assign(made, { className: "clubs" });
}

/** Null takes the table away. */
function show(standings) {
  find("#offline").hidden = true;
  find("#missing").hidden = standings !== null;
  find("main").hidden = standings === null;
  find("#tables").textContent = "";
  if (standings === null) return;
  const entries = new Map(standings.results.map(({ entry }) => [entry.id, entry]));
  find("#tables").append(...standings.tables.map((each) => table(each, entries)));
  if (standings.club_table?.rows.length) find("#tables").append(clubTable(standings.club_table));
  find("#name").textContent = standings.name;
  const progress = find("#progress");
  const wording = progress.dataset[standings.after_round ? standings.status : "upcoming"];
  progress.textContent = wording.replace("#", standings.after_round);
}

async function poll() {
  try {
    const reply = await fetch(address, { credentials: "omit", headers: { "Accept-Language": language } });
    if (!reply.ok && reply.status !== 404) throw new Error(reply.statusText);
    show(reply.ok ? await reply.json() : null);
  } catch {
    find("#offline").hidden = false;
  }
}

function follow() {
  const origin = location.origin.replace("http", "ws");
  const socket = new WebSocket(`${origin}${address.replace("/api/", "/ws/")}?language=${language}`);
  socket.onmessage = (message) => show(JSON.parse(message.data));
  socket.onclose = async ({ code }) => {
    if (code === NOT_PUBLIC) show(null);
    else await poll();
    // Spread out, so that a restart does not bring every visitor back in the same instant.
    setTimeout(follow, (code === NOT_PUBLIC ? 30_000 : 4000) * (1 + Math.random()));
  };
}

follow();
