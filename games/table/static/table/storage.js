// Private browsing may refuse storage; the table then works as well, and only forgets.
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`guandan.${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`guandan.${name}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
