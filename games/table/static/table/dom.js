export const byId = (id) => document.getElementById(id);
export const last = (list) => list[list.length - 1];

/** element("p.note.wide", "text", child). Strings always become text, and false children are left out. */
export function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  made.append(...children.filter(Boolean));
  return made;
}

export function button(label, onClick, className = "") {
  const made = element("button", label);
  made.type = "button";
  made.className = className;
  made.addEventListener("click", onClick);
  return made;
}

const drawn = new WeakMap();

/** Rebuilds only when `inputs` changed: a button that is replaced under a finger loses the tap. */
export function redraw(container, inputs, build) {
  const key = JSON.stringify(inputs);
  if (drawn.get(container) === key) return;
  drawn.set(container, key);
  setChildren(container, [build()].flat());
}

export function setChildren(container, children) {
  container.textContent = "";
  container.append(...children.filter(Boolean));
}

export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Fills %(name)s in a translated sentence. */
export const fill = (pattern, values) => interpolate(pattern, values, true);
