// The player's own settings, kept on this device. Each is a checkbox of the menu with data-preference.
import { recall, remember } from "./storage.js";

export const preferences = {
  sound: true,
  vibration: true,
  largeText: false,
  fourColours: false,
  bySuit: false,
  ...recall("preferences"),
};

function apply() {
  document.documentElement.classList.toggle("large-text", preferences.largeText);
  document.documentElement.classList.toggle("four-colours", preferences.fourColours);
}

export function setPreference(name, value) {
  preferences[name] = value;
  remember("preferences", preferences);
  apply();
}

export function startPreferences(onChange) {
  for (const box of document.querySelectorAll("[data-preference]")) {
    box.checked = preferences[box.dataset.preference];
    box.addEventListener("change", () => {
      setPreference(box.dataset.preference, box.checked);
      onChange();
    });
  }
  apply();
}
