// What stays on show for as long as it is so: a lost connection, a pause, autopilot, a request to leave, an offer to concede.
import { clockElement } from "./clocks.js";
import { button, byId, element, fill, redraw } from "./dom.js";
import { isHandLive, isOver, mySeat, nameAt, namesAt, view } from "./view.js";

const banner = (kind, text, ...rest) => element(`div.banner.${kind}`, element("span", text), ...rest);

function linkBanner({ reopen }) {
  if (view.link === "lost") return banner("offline", gettext("The connection is lost. Reconnecting…"));
  if (view.link === "refused") return banner("offline", gettext("You may not watch this table."));
  if (view.link === "signed-out") {
    const signIn = () => location.assign(byId("table").dataset.signIn);
    const text = gettext("You have been signed out. Ask the organiser for a new code if yours no longer works.");
    return banner("offline", text, button(gettext("Sign in again"), signIn, "gold"));
  }
  if (view.link !== "replaced") return null;
  return banner(
    "replaced",
    gettext("Your seat is now on another device."),
    button(gettext("Play here"), reopen, "primary"),
  );
}

const missingSeats = () =>
  [0, 1, 2, 3].filter((seat) => view.table.seats[seat].away && !view.table.seats[seat].autopilot);

function desertedText() {
  const names = namesAt(missingSeats());
  return names
    ? fill(gettext("Everyone was away, so the table is paused. Waiting for %(names)s."), { names })
    : gettext("Everyone was away, so the table is paused.");
}

export function pauseText() {
  const texts = {
    referee: gettext("The referee has paused the table. The clocks are stopped."),
    call: gettext("The referee has been called. The clocks are stopped."),
    round: gettext("The round is paused. The clocks are stopped."),
    deserted: desertedText(),
  };
  return texts[view.table.paused.cause] ?? gettext("The table is paused.");
}

// A call has the host's notice too, and two banners would squeeze the cards. The prompt still says why.
function pauseBanner() {
  const { paused } = view.table;
  return paused && !(paused.cause === "call" && isHandLive()) && banner("paused", pauseText());
}

// During a hand the same button stands in for those of the turn.
function autopilotBanner({ takeBack }) {
  if (!mySeat()?.autopilot || view.table.status !== "playing" || isHandLive()) return null;
  return banner("autopilot", gettext("Autopilot will play your next hand."), button(gettext("Play myself"), takeBack, "gold"));
}

function leaveBanner({ send }) {
  const { leave, casual } = view.table;
  if (!leave) return null;
  const clock = leave.until && clockElement(leave.until);
  const values = { name: nameAt(leave.seat), names: namesAt(leave.waiting_for ?? []) };
  if (leave.seat === view.you?.seat) {
    const text = casual
      ? fill(gettext("You asked to leave. Waiting for %(names)s."), values)
      : gettext("You asked to leave. The referee will answer.");
    return banner(
      "leave",
      text,
      clock,
      button(pgettext("request", "Withdraw"), () => send("request_leave", { on: false })),
    );
  }
  if (!casual || !leave.waiting_for.includes(view.you?.seat))
    return banner("leave", fill(gettext("%(name)s asks to leave."), values), clock);
  const answer = (agree) => () => send("answer_leave", { agree });
  const question = fill(gettext("%(name)s asks to leave. End the match with no result?"), values);
  return banner(
    "leave",
    question,
    clock,
    button(gettext("Agree"), answer(true)),
    button(gettext("Play on"), answer(false)),
  );
}

function concedeBanner({ send, concede }) {
  if (!view.you) return null;
  if (mySeat().conceding) {
    const withdraw = button(pgettext("request", "Withdraw"), () => send("concede", { on: false }));
    return banner("concede", gettext("You offered to concede. Your partner has to agree."), withdraw);
  }
  const partner = view.table.seats[(view.you.seat + 2) % 4];
  return (
    partner.conceding &&
    banner(
      "concede",
      gettext("Your partner offers to concede the match."),
      button(gettext("Concede too"), concede, "danger"),
    )
  );
}

export function drawBanners(actions) {
  const { table, link, you } = view;
  const isLive = !!table && !isOver() && link === "open";
  const inputs = isLive && [
    table.paused && pauseText(),
    isHandLive(),
    mySeat()?.autopilot,
    table.leave && [table.leave, view.people],
    table.seats.map((seat) => seat.conceding),
    you?.seat,
  ];
  document.body.dataset.link = link;
  redraw(byId("banners"), [link, inputs], () =>
    isLive ? [pauseBanner(), autopilotBanner(actions), leaveBanner(actions), concedeBanner(actions)] : linkBanner(actions),
  );
}
