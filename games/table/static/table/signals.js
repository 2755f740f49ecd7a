// Ways to get a player's attention: a chime, a buzz, a passing message, and words for a screen reader.
import { byId, element } from "./dom.js";
import { preferences } from "./preferences.js";

const CHIMES = {
  turn: { notes: [660, 880], buzz: [120] },
  hurry: { notes: [990, 990, 990], buzz: [80, 60, 80, 60, 80] },
  notice: { notes: [520, 660, 780], buzz: [200] },
  call: { notes: [660, 880, 1100, 880, 660, 880, 1100], buzz: [400, 150, 400, 150, 400] },
};
const SPOKEN_LINES = 12;
const Sound = window.AudioContext ?? window.webkitAudioContext;
let audio = null;
let touched = false;

// Browsers allow sound and vibration only after a touch.
for (const type of ["pointerup", "touchend", "click", "keydown"]) {
  document.addEventListener(type, () => {
    touched = true;
    if (!preferences.sound || !Sound) return;
    if (!audio) audio = new Sound();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** WebKit also stops the sound again when the phone has slept or rung. */
export const needsTapForSound = () => preferences.sound && !!Sound && audio?.state !== "running";

function sound(frequency, start) {
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.value = frequency;
  volume.gain.setValueAtTime(0.25, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
  tone.connect(volume);
  volume.connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.3);
}

export function chime(name) {
  const { notes, buzz } = CHIMES[name];
  if (preferences.vibration && touched) navigator.vibrate?.(buzz);
  if (preferences.sound && audio?.state === "running") {
    notes.forEach((frequency, n) => sound(frequency, audio.currentTime + n * 0.14));
  }
}

export function speak(text) {
  const log = byId("spoken");
  log.append(element("p", text));
  if (log.children.length > SPOKEN_LINES) log.firstChild.remove();
}

export function toast(text, seconds = 3) {
  const toasts = byId("toasts");
  const shown = element("p.toast", text);
  [...toasts.children].filter((other) => other.textContent === text).forEach((other) => other.remove());
  if (toasts.children.length > 1) toasts.firstChild.remove();
  toasts.append(shown);
  setTimeout(() => shown.remove(), seconds * 1000);
  speak(text);
}
