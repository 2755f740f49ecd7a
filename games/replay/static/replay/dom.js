/** An element with a class and children. Children that are strings stay text, and empty ones are left out. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export const badge = (text, tone = "") => element("span", `badge ${tone}`, text);

export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/** What replaceChildren does, which older phones lack. */
export function fill(container, ...children) {
  container.textContent = "";
  container.append(...children);
}
