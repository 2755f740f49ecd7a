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

function line(row, rank) {
  const cells = [
    [rank],
    [row.entry.name, element("small", row.entry.club)],
    [row.match_points],
    [row.level_points],
    [`${row.wins}–${row.draws}–${row.losses}`],
  ];
  return element("tr", ...cells.map((children) => element("td", ...children)));
}

function heading(group) {
  const letter = group <= 26 ? String.fromCharCode(64 + group) : group;
  const cell = element("th", find("tbody").dataset.group.replace("#", letter));
  cell.colSpan = 5;
  return element("tr", cell);
}

/** Until the knockout, it is the rank in the group that counts. */
function lines(rows) {
  if (rows.some((row) => row.in_knockout || !row.group)) return rows.map((row) => line(row, row.rank));
  return [...rows]
    .sort((one, other) => one.group - other.group || one.group_rank - other.group_rank)
    .flatMap((row, index, sorted) => [
      ...(row.group === sorted[index - 1]?.group ? [] : [heading(row.group)]),
      line(row, row.group_rank),
    ]);
}

/** Null takes the table away. */
function show(standings) {
  find("#offline").hidden = true;
  find("#missing").hidden = standings !== null;
  find("main").hidden = standings === null;
  find("tbody").textContent = "";
  find("tbody").append(...lines(standings?.results ?? []));
  if (standings === null) return;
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
