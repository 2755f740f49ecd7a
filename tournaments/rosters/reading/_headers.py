"""Maps column headers to roles. Add new header words to `_PATTERNS`."""

import re
from enum import StrEnum

from tournaments.rosters.reading._names import comparable


class Role(StrEnum):
    PLAYERS = "players"
    SURNAME = "surname"
    NAME = "name"
    CLUB = "club"
    SEED = "seed"
    NUMBER = "number"
    IGNORE = "ignore"


_SIMPLIFIED = str.maketrans(
    "隊員選單號編種樂團體組稱別電話機聯繫係絡參賽屬會協區門學檔長備註領練齡證積當報動夥對們級郵運構業費繳補時間",
    "队员选单号编种乐团体组称别电话机联系系络参赛属会协区门学档长备注领练龄证积当报动伙对们级邮运构业费缴补时间",
)
_ORDINAL = r"(?:第?[\d一二三四五六七八九十]{1,2}[号位名]?|[a-h甲乙丙丁]|one|two|first|second|1st|2nd)?"
_OWNER = rf"(?:参赛|报名|所属|所在|工作|代表|选送|您的|你的|your|[男女])?{_ORDINAL}"
_PERSON = (
    "队员|选手|运动员|成员|人员|搭档|队友|同伴|伙伴|对家|队长|牌手|玩家|会员"
    "|players?|members?|partner|participants?"
)
_PATTERNS = {
    Role.SEED: r"种子(?:号|序号|排名|顺位|排位|序|队|选手)?|seed(?:s|ing|no|number)?",
    Role.NUMBER: (
        r"(?:队伍|组合|队|组)?(?:序号?|编号|号码?)|组次|#"
        r"|(?:team|pair|entry|serial)?(?:no|nr|num|number|id)|sn|index"
    ),
    Role.IGNORE: (
        r".*(?:性别|电话|手机|联系|身份证|年龄|积分|备注|领队|教练|替补|微信|邮箱|出生|缴费|时间|日期|签名|职务|人数|组别).*"
        r"|.*(?:phone|mobile|e?mail|gender|contact|rating|points|remarks?|notes?|comments?|coach|timestamp).*"
        rf"|(?:{_PERSON})?\d?(?:sex|age|tel|paid|date|score|rank|reserve|substitute)\d?"
    ),
    Role.CLUB: (
        rf"{_OWNER}(?:{_PERSON})?{_ORDINAL}(?:单位|俱乐部|社团|协会|部门|社区|学校|机构|公司|地区|班级|club|company"
        rf"|organi[sz]ation|affiliation|department|dept|school|unit|association|society)+(?:名称|名|names?)?{_ORDINAL}"
    ),
    Role.NAME: (
        r"(?:参赛|所属|所在|代表)?(?:队伍?|战队|团队|团体|组合|小组|组|team|pair|entry)"
        r"(?:名称|名字|名|names?)?|名称"
    ),
    Role.SURNAME: rf"(?:{_PERSON})?\d?(?:姓|姓氏|surname|lastname|familyname)\d?",
    Role.PLAYERS: (
        rf"{_OWNER}(?:team|pair|组合|队伍)?(?:{_PERSON}|captain|teammate){_ORDINAL}(?:的?姓名|名字|名称|名单|s?names?)?{_ORDINAL}"
        rf"|{_OWNER}(?:真实)?(?:姓名|名字|(?:full|given)?names?){_ORDINAL}|名单?|(?:参赛|报名)[者人](?:姓名)?|p\d|第.对"
    ),
}


def plain_label(text: str) -> str:
    label = comparable(text).translate(_SIMPLIFIED)
    label = re.sub(r"\([^)]{2,}\)|\[.*?\]|^\d+[.、]", "", label) or label
    return re.sub(r"[^\w#]|_", "", label)


def role_of(text: str) -> Role | None:
    """Matches the whole label, because 社区 is a header but 城东社区 is a value."""
    if len(text) > 60:
        return None
    label = plain_label(text)
    return next((role for role, pattern in _PATTERNS.items() if re.fullmatch(pattern, label)), None)


def ordinal_of(text: str) -> int:
    """The 2 of 队员二; 0 if there is none."""
    digits = re.search(r"\d{1,2}", plain_label(text).translate(str.maketrans("一二三四五六七八", "12345678")))
    return int(digits[0]) if digits else 0


def header_score(cells: list[str]) -> int:
    """How many of the cells are known labels; 0 if the row cannot be a header."""
    roles = [role for cell in cells if (role := role_of(cell))]
    if Role.PLAYERS in roles:
        return len(roles)
    return len(roles) if len(roles) >= 2 and set(roles) != {Role.IGNORE} else 0
