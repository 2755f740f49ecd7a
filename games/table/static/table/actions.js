// Commands about the seat rather than the cards. A button with data-action calls its namesake.
import { refusalText } from "../cards/words.js";
import { randomHex } from "./connection.js";
import { openDialog } from "./dialogs.js";
import { byId, setText } from "./dom.js";
import { toast } from "./signals.js";
import { view } from "./view.js";

async function confirmed(question) {
  setText(byId("confirm-question"), question);
  return (await openDialog("confirm")) === "yes";
}

/** Whether no other person is left to play on, so that leaving ends a casual match. */
export const isLastPerson = () =>
  view.table.seats.every(
    ({ player, autopilot }, seat) => seat === view.you?.seat || player?.startsWith("bot:") || autopilot === "left",
  );

export function startActions(connection) {
  async function send(type, fields) {
    const answer = await connection.command(type, fields);
    if (answer.type === "error") toast(refusalText(answer.code));
    return answer.type === "ack";
  }

  const actions = {
    send,
    reopen: connection.reopen,
    ready: () => send("ready", { entropy: randomHex(16) }),
    handOver: () => send("autopilot", { on: true }),
    takeBack: () => send("autopilot", { on: false }),
    async requestLeave() {
      const question = view.table.casual
        ? gettext("Ask to leave? If the others agree, the match ends with no result.")
        : gettext("Ask the referee for leave to go? Play goes on until the answer.");
      if (await confirmed(question)) await send("request_leave", { on: true });
    },
    async leave() {
      const question = isLastPerson()
        ? gettext("Leave now? Nobody else is playing, so the match ends with no result.")
        : gettext("Leave now? Autopilot will play your cards.");
      const isSure = view.table.status === "waiting" || (await confirmed(question));
      if (isSure && (await send("leave"))) location.assign(byId("back").href);
    },
    async concede() {
      const question = gettext("Concede? Once you and your partner have both said so, you lose the match.");
      if (await confirmed(question)) await send("concede", { on: true });
    },
  };
  for (const control of document.querySelectorAll("[data-action]")) {
    control.addEventListener("click", actions[control.dataset.action]);
  }
  return actions;
}
