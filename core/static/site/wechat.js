// WeChat's own browser neither downloads nor prints, and does not say so. This shows the way to one that does.

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {boolean} isPrinting
 * @param {() => void} tryHere WeChat on a laptop may manage.
 */
export function showTheWayOut(isPrinting, tryHere) {
  if (document.querySelector(".way-out")) return;
  const title = isPrinting ? gettext("WeChat cannot print") : gettext("WeChat cannot download files");
  const steps = [
    gettext("Tap ··· at the top right."),
    gettext("Choose “Open in Browser”."),
    gettext("There, tap the same button again."),
  ];
  const signIn = gettext("The browser may ask you to sign in again, with your password or the code on your card. A guest must first set a password here, under “My account”.");
  const close = element("button", "primary", gettext("Got it"));
  const anyway = element("button", "", gettext("Try here anyway"));
  const panel = element(
    "div",
    "panel stack",
    element("h2", "", title),
    element("ol", "", ...steps.map((step) => element("li", "", step))),
    element("p", "help", signIn),
    element("div", "row", close, anyway),
  );
  panel.setAttribute("role", "alertdialog");
  panel.setAttribute("aria-label", title);
  const cover = element("div", "way-out screen-only", panel);
  cover.addEventListener("click", ({ target }) => {
    if (target === cover || target === close || target === anyway) cover.remove();
    if (target === anyway) tryHere();
  });
  document.body.append(cover);
  close.focus();
}
