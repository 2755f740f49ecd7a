import { sortByName } from "./name-order.js";

document.querySelectorAll("table[data-by-name]").forEach(sortByName);
