// Copies the invitation for a chat app. The older way of copying is the one that works over plain HTTP.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-invitation]")) return;
  const write = (event) => {
    event.clipboardData.setData("text/plain", target.dataset.invitation);
    event.preventDefault();
  };
  // Safari copies only when something is selected; and if copying fails, the link is ready for a long press.
  getSelection().selectAllChildren(target.closest(".invitation").querySelector(".room-link"));
  document.addEventListener("copy", write);
  if (document.execCommand("copy")) target.textContent = target.dataset.copied;
  document.removeEventListener("copy", write);
});
