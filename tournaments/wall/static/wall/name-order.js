// Chinese names in the order in which people look for them: by pinyin, or in Traditional Chinese by strokes.
const byStrokes = document.documentElement.lang.toLowerCase() === "zh-hant";
const { compare } = new Intl.Collator(byStrokes ? "zh-Hant" : "zh-Hans", { numeric: true });

// Surnames that are not read like the ordinary word, each with a character that sounds the same.
const SOUNDS_LIKE = {
  曾: "增", 单: "善", 解: "谢", 仇: "求", 区: "欧", 查: "渣", 朴: "瓢", 乐: "月",
  翟: "宅", 覃: "秦", 缪: "妙", 沈: "审", 盖: "葛", 种: "虫", 折: "舌",
};

function sortKey(name) {
  const sound = byStrokes ? undefined : SOUNDS_LIKE[name[0]];
  // U+FFFF sorts last, so the surname follows all who really bear the stand-in.
  return sound ? `${sound}\uffff${name}` : name;
}

export function sortByName(table) {
  const body = table.tBodies[0];
  const rows = [...body.rows].map((row) => ({ row, key: sortKey(row.cells[0].firstChild?.textContent ?? "") }));
  body.replaceChildren(...rows.sort((a, b) => compare(a.key, b.key)).map(({ row }) => row));
}
