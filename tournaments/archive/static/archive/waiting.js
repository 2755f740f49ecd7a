// A file takes a while to make. A second click would drop the first request, and itself be refused.

export {};

const status = /** @type {HTMLElement} */ (document.getElementById("archive-status"));
const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-archive]"))];

/** @param {string} address */
async function save(address) {
  const response = await fetch(address, { redirect: "manual" });
  // A refusal is a redirect, and its message shows on the next page.
  if (response.type === "opaqueredirect") return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const [, encoded, plain] = /filename(?:\*=utf-8''(.*)|="(.*)")/.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  const file = document.createElement("a");
  file.href = URL.createObjectURL(await response.blob());
  file.download = plain ?? decodeURIComponent(encoded);
  file.click();
}

for (const link of links) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    if (!status.hidden) return;
    status.hidden = false;
    try {
      await save(link.href);
    } catch {
      window.alert(gettext("That did not get through. Try again."));
    }
    status.hidden = true;
  });
}
