"""What the words that people write beside a name mean."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from tournaments.rosters.reading._characters import simplified
from tournaments.rosters.reading._roster import Status


class Meaning(Enum):
    WITHDRAWN = auto()
    WAITING = auto()
    SEEKS_PARTNER = auto()
    EXAMPLE = auto()
    OFFICIAL = auto()
    RESERVE = auto()
    CAPTAIN = auto()
    PLAYER = auto()
    MALE = auto()
    FEMALE = auto()
    CATEGORY = auto()
    DIVISION = auto()
    # Such as "paid": understood, and of no effect on the entry.
    HARMLESS = auto()
    # It speaks of withdrawing or waiting, but perhaps of someone else or of one round.
    UNSURE = auto()


STATUSES = {
    Meaning.WITHDRAWN: Status.WITHDRAWN,
    Meaning.WAITING: Status.WAITING,
    Meaning.SEEKS_PARTNER: Status.SEEKS_PARTNER,
    Meaning.EXAMPLE: Status.EXAMPLE,
    Meaning.OFFICIAL: Status.OFFICIAL,
}

OFFICIALS = (
    "[副总主]?(?:领队|教练员?|裁判[长员]?|编排[长员]?|记[录分][长员]"
    "|计分员|仲裁(?:委员会?)?|团长)|工作人员|志愿者|队医|摄[影像]师?|会务"
    "|联络员|带队(?:老师|人)?|指导老师|主持人?|监督|后勤人员|随队(?:人员)?|组委会|裁判组"
    "|(?:head|chief)?(?:coach|referee|arbiter|umpire)|(?:team)?manager"
    "|scorer|director|organi[sz]er|volunteer|npc"
)
_WITHDRAWN = (
    "退赛|退出|退报|退[费款]|取消(?:报名|资格|参赛)?|弃[权赛]|放弃|撤[销回]|作废|除名|删除|请假|缺席|禁赛"
    "|不[来去打玩]了|[来去]不了|参加不了|(?:不|不能|无法|没法|不再)(?:参[加赛]|到场|来)"
    "|(?:审核)?[未不]通过|驳回|拒绝"
    "|withdr[ae]wn?|cancell?ed|cancel|disqualified|removed(?:forforfeits)?|dropped(?:out)?|pulledout|rejected"
    "|(?:not|cant|cannot)(?:coming|come|playing|play|attending|attend|makeit)|scratched|declined|refunded"
)
_WAITING = "[候后侯]补|等候|排队|备选|待补|等位|(?:onthe)?wait(?:ing)?list(?:ed)?|waiting|standby"
_SEEKS = (
    "[求找寻征缺差需无没等][一个位名找要有男女]{0,3}(?:搭档|搭子|队友|对家|同伴|伙伴|对门)"
    "|求(?:带|搭|组队?|配对?|收留|分配)"
    "|(?:搭档|队友|对家)(?:待定|未定|随[机意缘便])"
    "|(?:随机|现场|服从|等待|[待请]|帮忙|组委会)(?:分配|配对|搭配|安排|组队)"
    "|(?:单人|个人|单独)报名|(?:needs?|seeks?|seeking|lookingfor|no"
    "|without|wants?)a?partner|partner(?:wanted|needed)"
)
# As a whole word, none of these could be a name.
_ASKS = (
    "[求找寻征][^队]{1,5}|[缺差].{0,3}[伴人个友位]|随[便机缘意][配搭分]?.?"
    "|.{0,2}都(?:行|可以)|单[飞身]|[一1]个?人|[可求]?拼[对队组桌]?|自己"
    "|有没有人.{0,6}|谁(?:来|和|跟|带|要|愿).{0,6}|带带我|任意|anyone|anybody"
)
_EXAMPLE = "[示范样举]例|例[如子]|填写示范"
_SERIAL = r"(?:第?[\d一二三四五六七八九]{1,2}[号位对组]?)?"
_WORDS = {
    Meaning.WITHDRAWN: (
        f"(?:已经?|因故|因事|有事|临时)*(?:{_WITHDRAWN})了?|已退|退"
        f"|观战|围观|旁观|只?看看|不打|无效|因弃权除名|wd"
    ),
    Meaning.WAITING: f"{_SERIAL}(?:{_WAITING})(?:中|名单|队伍?)?{_SERIAL}",
    Meaning.SEEKS_PARTNER: (
        f"(?:单人|一人)?(?:{_SEEKS})|{_ASKS}|单人|单报|落单|散[客人户]"
        f"|待配对?|[缺差][一1]人?|solo|single|alone"
    ),
    Meaning.EXAMPLE: f"(?:{_EXAMPLE}|例|example|sample|eg){_SERIAL}",
    Meaning.PLAYER: (
        f"(?:正式|主力|参赛)?(?:队员|选手|运动员|成员|组员){_SERIAL}"
        f"|主力|正选|搭档|队友|player|member|partner"
        f"|(?:{OFFICIALS}|队长)兼?(?:队员|选手|运动员)|(?:队员|选手|运动员)兼?(?:{OFFICIALS}|队长)"
    ),
    Meaning.CAPTAIN: f"副?[队组]长|captain|队长兼?(?:{OFFICIALS})|(?:{OFFICIALS})兼?队长",
    Meaning.OFFICIAL: f"[当做]?(?:{OFFICIALS})(?:兼?(?:{OFFICIALS}))?{_SERIAL}",
    Meaning.RESERVE: (
        f"(?:替补|预备|后备|[候后]补(?=队员|选手))(?:队员|选手)?{_SERIAL}"
        f"|(?:reserve|substitute|sub)s?{_SERIAL}"
    ),
    Meaning.MALE: "男[性士]?|先生|male",
    Meaning.FEMALE: "女[性士]?|female",
    Meaning.CATEGORY: (
        "[男女混]双|(?:男子|女子|男女混合|混合)双[打人]|(?:mens?|womens?|mixed)(?:pairs?|doubles)|mixed"
    ),
    Meaning.DIVISION: (
        "(?:[男女]子|混合|[老中青少]+年|青少年|公开|职工|教工|学生|干部"
        "|领导|大众|精英|业余|专业|常青|[甲乙丙丁a-h])+组"
    ),
    Meaning.HARMLESS: (
        r"(?:费用?|报名费)?[均都]?[已未待](?:[缴交付转收][费款账钱清纳]?|支付"
        r"|确认|签到|报名|审核|到|通过|递补|转正)(?:\d+元?)?"
        r"|(?:[候替]补)?(?:转正|递补)|(?:确[认定]|准时)?(?:参加|参赛)"
        r"|报名(?:成功)?|确认|收到|谢谢(?:大家)?|正常|正式|有效"
        r"|(?:审核)?通过|[一1][对组]|[共等]?[\d一两二四六]+个?[人位元]"
        r"|加油|ok|(?:un)?paid|confirmed|thanks|entered|active"
        r"|approved|registered|yes"
    ),
}
_WHOLE_WORDS = {meaning: re.compile(pattern) for meaning, pattern in _WORDS.items()}
_IN_A_SENTENCE = {
    Meaning.EXAMPLE: re.compile(_EXAMPLE),
    Meaning.SEEKS_PARTNER: re.compile(_SEEKS),
    Meaning.WITHDRAWN: re.compile(_WITHDRAWN),
    Meaning.WAITING: re.compile(_WAITING),
}
_HEDGE = re.compile(
    "可能|也许|或许|如果?|若|万一|是否|[不未没别勿]有?[会要再]?(?:退|取消|弃|请假|是)"
    "|轮|[上下]午|晚上|半天|原|换|替|改|恢复"
    "|转正|递补|搭档|队友|多[缴交付]|上[次周届]|聚餐|[晚午][餐饭宴]|开幕|颁奖|(?:撤销|取消)(?:退|候|请假)"
    "|maybe|might|may|if|round|replac|instead|dinner|not(?:with|cancel)"
)


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", simplified(unicodedata.normalize("NFKC", text).casefold()))


@lru_cache(maxsize=4096)
def word_meaning(text: str) -> Meaning | None:
    """Only for a text that is a known word and nothing more, so that no name is mistaken for one."""
    plain = _plain(text) if len(text) <= 40 else ""
    return next((meaning for meaning, word in _WHOLE_WORDS.items() if word.fullmatch(plain)), None)


def remark_meaning(text: str) -> Meaning | None:
    """For a text that is known to be a remark, which may be a sentence."""
    if meaning := word_meaning(text):
        return meaning
    clauses = [word_meaning(clause) for clause in re.split(r"[\s,，、;；。/()（）]+", text) if clause]
    if clauses == [Meaning.OFFICIAL, Meaning.WITHDRAWN]:
        return Meaning.OFFICIAL
    if clauses and set(clauses) == {Meaning.HARMLESS}:
        return Meaning.HARMLESS
    plain = _plain(text)
    for meaning, pattern in _IN_A_SENTENCE.items():
        if pattern.search(plain):
            is_hedged = meaning in (Meaning.WITHDRAWN, Meaning.WAITING) and (
                _HEDGE.search(plain) or re.search("[?？]", text)
            )
            return Meaning.UNSURE if is_hedged else meaning
    return None
