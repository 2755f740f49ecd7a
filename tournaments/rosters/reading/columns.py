"""What a column can hold. To read a new kind of column, add a class here.

A label is tried against each class in the order of this file, so loose patterns come last.
"""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.rosters.reading._labels import plain_label
from tournaments.rosters.reading._line import SEXES, Line
from tournaments.rosters.reading._names import PHONE, split_words
from tournaments.rosters.reading._remarks import OFFICIALS, STATUSES, Meaning, remark_meaning, word_meaning
from tournaments.rosters.reading._roster import ListedPlayer

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_ORDINAL = r"(?:第?[\d一二三四五六七八九十]{1,2}[号位名]?|[a-h甲乙丙丁]|one|two|first|second|1st|2nd)?"
_OWNER = rf"(?:参赛|报名|所属|所在|工作|代表|选送|正式|主力|另一[位名]|[男女])?{_ORDINAL}"
_PERSON = (
    "队员|选手|运动员|成员|组员|人员|搭档|队友|同伴|伙伴|对家|牌手"
    "|玩家|会员|player|member|partner|participant|teammate"
)
_NAME = r"s?(?:真实)?(?:姓名|名字|名称|名单|全名|(?:full|first|given)?names?)?"
_AND_PHONE = "(?:[及和与]?(?:联系)?(?:电话|手机号?|方式|性别))?"
_YES, _NO = "是|[√✓✔]|y|yes|true", "否|不|[×✗✘x]|n|no|false"


@dataclass(frozen=True)
class Cell:
    text: str
    label: str = ""
    # The players whom it tells of, in a column such as sex.
    owners: tuple[ListedPlayer, ...] = ()
    commas_separate: bool = True


COLUMNS: dict[str, type["Column"]] = {}


class Column:
    # Its name in `--column B=club` and in the preview's form.
    key: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    # Matches the whole of a label, as `plain_label` gives it.
    pattern: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            COLUMNS[cls.key] = cls

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        raise NotImplementedError


class Detail(Column):
    """Its value goes into the entry's field that is named `key`."""

    @classmethod
    def parse(cls, text: str) -> Any:
        """Raises ValueError, with a message for the user."""
        return " ".join(text.split())

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        try:
            line.set_detail(cls.key, cls.parse(cell.text), cell.text)
        except ValueError as error:
            line.pass_over(cell.text, gettext("Not understood"))
            line.refuse(str(error))


class Personal(Column):
    """It tells of a player, not of the entry."""


def _one_each(owners: tuple[ListedPlayer, ...], words: list[str]) -> list[tuple[ListedPlayer, str]]:
    """One value for two players could be either's, so it is left over and gets a note."""
    return list(zip(owners, words, strict=True)) if len(owners) == len(words) else []


class Players(Column):
    key, title = "players", _("Players' names")
    pattern = (
        rf"南北方?|东西方?"
        rf"|{_OWNER}(?:team|pair|组合|队伍?"
        rf"|[组对])?{_ORDINAL}(?:{_PERSON}){_ORDINAL}{_NAME}{_ORDINAL}{_AND_PHONE}"
        rf"|{_OWNER}(?:真实|中文)?(?:姓名|名字|(?:full|given)?names?){_ORDINAL}{_AND_PHONE}"
        rf"|名单?|p\d|第.[对台桌]"
        rf"|参赛[者人]{_ORDINAL}{_NAME}|(?:参赛|报名)名单|nameof(?:{_PERSON}){_ORDINAL}"
    )

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        line.add_words(split_words(cell.text, commas_separate=cell.commas_separate))
        if word_meaning(cell.label) is Meaning.CATEGORY:
            line.entry.extras.setdefault("category", cell.label)


class Captain(Players):
    key, title = "captain", _("Captain")
    pattern = rf"(?:[队组]长|(?:team)?captain|报名[者人]){_NAME}{_AND_PHONE}"

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        for person in line.add_words(split_words(cell.text, commas_separate=cell.commas_separate)):
            person.is_captain = True


class Reserves(Players):
    key, title = "reserves", _("Reserves")
    pattern = rf"(?:[替候]补|[预后]备|reserve|substitute|sub)(?:{_PERSON})?{_ORDINAL}{_NAME}{_ORDINAL}"

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        if re.fullmatch(f"(?i){_YES}|{_NO}", cell.text):
            Standing.read(cell, line)
            return
        for person in line.add_words(split_words(cell.text)):
            person.is_reserve = True


class Surname(Column):
    key, title = "surname", _("Surname alone")
    pattern = rf"(?:{_PERSON})?\d?(?:姓|姓氏|surname|lastname|familyname)\d?"

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        """The row's reader has already joined it to the given name."""
        line.use(cell.text)


class TeamName(Detail):
    key, title = "name", _("Team name")
    pattern = (
        r"(?:参赛|所属|所在|代表)?(?:队伍?|战队|团队|团体|组合|小组|组|team|pair|entry)"
        rf"{_ORDINAL}(?:名称|名字|名|names?)?{_ORDINAL}|名称|nameof(?:team|pair)"
    )


class Club(Detail):
    key, title = "club", _("Club or workplace")
    pattern = (
        rf"{_OWNER}(?:{_PERSON}|队长)?s?{_OWNER}(?:单位|俱乐部|社团|协会|部门"
        rf"|科室|社区|街道|乡镇|学校|学院|院系|机构|公司|地区|班级"
        r"|车间|支部|分?工会|或|club|company|organi[sz]ation|affiliation"
        r"|department|dept|school|unit|association|society"
        rf"|workplace|employer|or(?=[cw]))+(?:名称|全称|名|names?)?{_ORDINAL}"
    )


class _Rank(Detail):
    """A whole number from 1, perhaps with a word round it."""

    @classmethod
    def parse(cls, text: str) -> int | None:
        plain = unicodedata.normalize("NFKC", text).casefold()
        if number := re.fullmatch(
            r"(?:#|no\.?|第|[种種]子|seed|table)?\s*(\d{1,4})\s*[号號]?(?:[种種]子|[台桌])?", plain
        ):
            return int(number[1]) or None
        if not plain or re.fullmatch(_NO, plain):
            return None
        message = gettext("%(column)s: “%(text)s” is not a whole number such as 1.")
        raise ValueError(message % {"column": cls.title, "text": text})


class Seed(_Rank):
    key, title = "seed", _("Seed number")
    pattern = r"种子(?:号|序号|排名|顺位|排位|序|队|选手)?|seed(?:s|ing|no|number)?"


class FixedTable(_Rank):
    key, title = "fixed_table", _("Fixed table")
    pattern = "(?:固定|指定)[台桌][号次位]?|(?:fixed|stationary|alwaysat)table(?:no|number)?"


class _Points(Detail):
    @classmethod
    def parse(cls, text: str) -> Decimal | None:
        plain = unicodedata.normalize("NFKC", text).replace("−", "-").removesuffix("分").strip()
        if re.fullmatch(r"[-+]?\d{1,5}(?:[.,]\d{1,2})?", plain):
            return Decimal(plain.replace(",", "."))
        if not plain:
            return None
        message = gettext("%(column)s: “%(text)s” is not a number such as 2 or -1.5.")
        raise ValueError(message % {"column": cls.title, "text": text})


class CarriedMatchPoints(_Points):
    key, title = "carried_match_points", _("Match points carried in")
    pattern = (
        "(?:带入|起始|初始)(?:场|积|大)?分|带分|(?:carried|starting|carryover)(?:match)?points"
        "|matchpoints(?:carried|brought)(?:in)?"
    )


class CarriedLevelPoints(_Points):
    key, title = "carried_level_points", _("Level points carried in")
    pattern = (
        "(?:带入|起始|初始)(?:级差?|小)分?|(?:carried|starting)levelpoints"
        "|levelpoints(?:carried|brought)(?:in)?"
    )


class Division(Detail):
    key, title = "division", _("Division")
    pattern = "(?:参赛|报名|比赛|年龄)?(?:组别|分组)|年龄组|division|group|section|flight"

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        is_category = word_meaning(cell.text) is Meaning.CATEGORY
        line.set_detail("category" if is_category else "division", cls.parse(cell.text), cell.text)


class Category(Detail):
    key, title = "category", _("Category")
    pattern = "(?:参赛|报名|比赛|组合|评奖)?(?:类别|项目)|(?:组合|参赛)类型|(?:prize)?category|event"


class Number(Column):
    key, title = "number", _("Serial number")
    pattern = (
        r"(?:队伍|组合|[队组对]|报名|参赛)?(?:序号?|编号|号码?)|组次|#"
        r"|(?:team|pair|entry|serial)?(?:no|nr|num|number|id)|sn|index"
    )

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        """People also write 例, 候补1 or 裁判长 here."""
        meaning = word_meaning(cell.text)
        if meaning is Meaning.OFFICIAL or re.fullmatch(
            "(?:后勤|签到|[记计][录分时]|服务|接待|保障|组织)[员组]?", cell.text
        ):
            line.set_status(STATUSES[Meaning.OFFICIAL])
            line.use(cell.text)
        elif meaning or not re.search(r"[\dA-Za-z一二三四五六七八九十甲乙丙丁①-⒛]", cell.text):
            line.add_remark(cell.text)
        else:
            line.use(cell.text)
        line.number = line.number or cell.text


class MemberNumber(Personal):
    key, title = "member_number", _("Member's number")
    pattern = (
        rf"(?:{_PERSON}|队长)?s?{_ORDINAL}(?:会员(?:[编证卡]?号|id)"
        rf"|member(?:ship|s)?(?:no|number|id)|工号|学号){_ORDINAL}"
    )

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        for person, number in _one_each(cell.owners, re.split(r"\s*[/、,，;；\n]\s*", cell.text)):
            person.member_number = number
            line.use(number)


class Officials(Column):
    key, title = "officials", _("Officials, who do not play")
    pattern = (
        rf".*(?:领队|教练|裁判|coach|manager|referee).*"
        rf"|(?:{OFFICIALS}|联[系络]人|负责人|contactperson){_NAME}{_AND_PHONE}"
    )

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        line.pass_over(cell.text, gettext("An official"))


class Sex(Personal):
    key, title = "sex", _("Sex")
    pattern = rf".*(?:性别|gender).*|(?:{_PERSON})?s?\d?sex\d?"

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        words = re.findall(r"[男女][性士]?|[^\W\d_]+", cell.text)
        letters = {"m": Meaning.MALE, "f": Meaning.FEMALE}
        for person, word in _one_each(cell.owners, words):
            if (meaning := letters.get(word.casefold()) or word_meaning(word)) in SEXES:
                person.sex = SEXES[meaning]
                line.use(word if len(words) > 1 else cell.text)


class Contact(Personal):
    key, title = "contact", _("Phone or other contact")
    pattern = (
        rf".*(?:电话|手机|联系|邮箱|微信号|phone|mobile|e?mail|contact).*"
        rf"|微信|wechat(?:id)?|(?:{_PERSON})?\d?tel\d?"
    )

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        phones = PHONE.findall(cell.text)
        for contact in phones if len(phones) > 1 else [cell.text]:
            line.add_contact(contact, contact, cell.owners)


class Duty(Column):
    key, title = "duty", _("Role in the team")
    pattern = "(?:队内|参赛|人员)?(?:身份|角色|职务|职责|分工)|人员类[别型]|role|position|duty"

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        if word_meaning(cell.text) in (Meaning.PLAYER, Meaning.CAPTAIN):
            line.use(cell.text)
        else:
            line.add_remark(cell.text)


class Standing(Column):
    key, title = "status", _("Status or remark")
    pattern = (
        ".*(?:备注|状态|留言|remarks?|notes?|comments?|status).*|说明|其他|(?:报名|参赛)情况|审核(?:结果)?"
        "|.*(?:是否|能否)(?:确[认定]|继续|能够?)?"
        "(?:参[加赛](?:本[次届])?(?:掼蛋)?(?:赛事?|比赛|活动)?|退赛|取消|[候替]补|需要.*(?:搭档|配对))"
        "|退赛|withdrawn|attending|playing"
    )

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        """Under a question, a yes or a no means what the question asks."""
        is_yes, is_no = (re.fullmatch(answer, cell.text.casefold()) for answer in (_YES, _NO))
        question = re.sub(".*(?:是否|能否)", "", plain_label(cell.label))
        asked = Meaning.SEEKS_PARTNER if re.search("搭档|配对", question) else remark_meaning(question)
        if is_yes and asked in STATUSES:
            line.set_status(STATUSES[asked])
        elif is_yes and asked is Meaning.RESERVE:
            line.add_remark(question)
        elif is_no and re.search("参[加赛]|attending|playing", question):
            line.set_status(STATUSES[Meaning.WITHDRAWN])
        elif not (is_yes or is_no):
            line.add_remark(cell.text)
            return
        line.use(cell.text)


class Ignored(Column):
    key, title = "ignore", _("Do not read")
    pattern = (
        ".*(?:是否队长|推荐人|身份证|证件|年龄|积分|微信|出生|[缴交付]费|费用|金额|时间|时长"
        "|日期|签[名到字]|人数|尺码|住宿|[用就]餐|地址|民族|昵称"
        "|提交[者人]|填[写表][者人]|来源|浏览器|操作系统|设备|rating"
        "|points|timestamp|time|address|submitted|shirt).*"
        rf"|(?:来自)?ip|总分|[台桌]号|[名座]次|(?:创建|修改)人|openid|地理位置.*"
        rf"|(?:{_PERSON})?\d?(?:age|paid|fee|date|score|rank|table)\d?"
    )

    @classmethod
    def read(cls, cell: Cell, line: Line) -> None:
        line.pass_over(cell.text, gettext("Not needed"))


DETAILS = {key: column for key, column in COLUMNS.items() if issubclass(column, Detail)}
