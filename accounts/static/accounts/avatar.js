// Sends a photo as soon as it is chosen, unless the server would refuse it after a long upload.
const input = document.querySelector("input[name=avatar]");
const status = document.querySelector("#avatar-status");

input.addEventListener("change", () => {
  const [file] = input.files;
  if (!file) return;
  const size = Number(input.dataset.largestMb);
  const tooLarge = file.size > size * 2 ** 20;
  status.hidden = false;
  status.classList.toggle("error", tooLarge);
  if (tooLarge) {
    status.textContent = interpolate(gettext("A picture may be at most %(size)s MB."), { size }, true);
    input.value = "";
  } else {
    status.textContent = gettext("Sending the photo…");
    input.form.action = input.dataset.action;
    input.form.submit();
  }
});
