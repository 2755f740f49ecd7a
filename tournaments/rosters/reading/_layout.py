"""Decides what each column of a table holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from tournaments.rosters.reading._headers import Role, names_players, role_of
from tournaments.rosters.reading._labels import is_about_partner, ordinal_of, plain_label
from tournaments.rosters.reading._names import (
    holds_people,
    is_ditto,
    is_placeholder,
    looks_like_club,
    looks_like_team,
)
from tournaments.rosters.reading._remarks import STATUSES, Meaning, word_meaning
from tournaments.rosters.reading._sheets import Row, Sheet
from tournaments.rosters.reading.columns import (
    Captain,
    Category,
    Club,
    Contact,
    Division,
    Duty,
    Ignored,
    Number,
    Officials,
    Personal,
    Players,
    Sex,
    Standing,
    TeamName,
)

_ROLES_BY_MEANING: dict[Role, set[Meaning]] = {
    Sex: {Meaning.MALE, Meaning.FEMALE},
    Duty: {Meaning.PLAYER, Meaning.CAPTAIN, Meaning.OFFICIAL, Meaning.RESERVE},
    Category: {Meaning.CATEGORY},
    Division: {Meaning.DIVISION},
    Standing: {Meaning.HARMLESS, *STATUSES},
}
_SAMPLE_ROWS = 60


@dataclass
class Layout:
    header: Row | None
    labels: dict[int, str]
    roles: dict[int, Role]
    body: list[Row]
    # Columns that were given a role by their contents, because their label is not known.
    guessed: list[int]
    # Columns that the user said not to read.
    refused: frozenset[int] = frozenset()

    def columns(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self.roles.items() if issubclass(role, roles))

    def player_columns(self) -> list[int]:
        """Player 1 comes before player 2 wherever their columns stand."""
        columns = self.columns(Players)
        ordinals = {c: ordinal_of(self.labels.get(c, "")) for c in columns}
        is_numbered = all(ordinals.values()) and len(set(ordinals.values())) == len(columns)
        return sorted(columns, key=lambda column: ordinals[column]) if is_numbered else columns


def unknown_header(layout: Layout) -> Row | None:
    """A first row with no names where every other row has them is a header, whatever its words."""
    rows = [row for row in layout.body[:_SAMPLE_ROWS] if len(row.cells) > 1]
    columns = layout.columns(Players)
    has_names = [any(holds_people(row.cells.get(column, "")) for column in columns) for row in rows]
    return rows[0] if len(rows) > 1 and not has_names[0] and all(has_names[1:3]) else None


def unknown_columns(layout: Layout) -> dict[int, bool]:
    """The filled columns whose label is unknown, and whether each may hold names."""
    values = {
        column: [row.cells[column] for row in layout.body if column in row.cells][:_SAMPLE_ROWS]
        for column in layout.columns(Ignored)
        if (label := layout.labels.get(column)) and role_of(label) is None and column not in layout.refused
    }
    return {column: _mostly(holds_people, cells) for column, cells in values.items() if cells}


def detect_layout(sheet: Sheet, header: Row | None) -> Layout:
    body = [row for row in sheet.rows if header is None or row.number > header.number]
    columns = sheet.columns
    labels = _labels(header, columns) if header else {}
    if header and body and _continues_header(body[0]):
        labels |= {c: _joined_label(labels.get(c, ""), text) for c, text in body.pop(0).cells.items()}
    roles = {column: role for column, label in labels.items() if (role := role_of(label))}
    sample = [row for row in body[:_SAMPLE_ROWS] if len(row.cells) > 1] or body[:_SAMPLE_ROWS]
    values = {
        column: [
            t for row in sample if (t := row.cells.get(column)) and not is_placeholder(t) and not is_ditto(t)
        ]
        for column in columns
    }
    _resolve_conflicting_labels(roles, labels, values)
    known = dict(roles)
    for column, label in labels.items():
        if column not in roles and (role := _role_by_keyword(label, values.get(column, []))):
            roles[column] = role
    if any(map(names_players, roles.values())):
        _extend_player_columns(roles, labels, values)
    else:
        _guess_roles(roles, {c: cells for c, cells in values.items() if cells})
    guessed = [column for column, role in roles.items() if role not in (known.get(column), Ignored)]
    return Layout(header, labels, {c: roles.get(c, Ignored) for c in columns}, body, guessed)


def _labels(header: Row, columns: list[int]) -> dict[int, str]:
    merged = {
        column: header.cells[left]
        for left, right in header.merged_to.items()
        for column in columns
        if left < column <= right
    }
    return merged | header.cells


def _continues_header(row: Row) -> bool:
    """The second line of a header such as 队员1 over 姓名 and 性别."""
    own = [text for column, text in row.cells.items() if column not in row.inherited]
    if all(re.fullmatch("[12一二甲乙AB]", text) for text in own):
        return len(own) > 1
    return all(map(role_of, own)) and not any(re.search(r"\d", text) for text in own if not row.inherited)


def _joined_label(upper: str, lower: str) -> str:
    """姓名 under 领队 is a manager's name, and under 队员1 the first player's."""
    if upper == lower or (role_of(upper) and not role_of(lower)) or role_of(upper) is Ignored:
        return upper
    is_same_thing = role_of(f"{upper} {lower}") and role_of(lower) is not Club
    return f"{upper} {lower}".strip() if is_same_thing or role_of(upper) is Officials else lower


def _resolve_conflicting_labels(
    roles: dict[int, Role], labels: dict[int, str], values: dict[int, list[str]]
) -> None:
    plain = {column: plain_label(label) for column, label in labels.items()}
    has_players = any(re.match("players?|members?|队员|选手", plain[c]) for c in roles if roles[c] is Players)
    has_names = any(map(names_players, roles.values()))
    person: Role | None = None
    for column, role in sorted(roles.items()):
        cells = values.get(column, [])
        if plain[column] == "name" and has_players and TeamName not in roles.values():
            roles[column] = TeamName
        elif (
            role is TeamName and ordinal_of(labels[column]) and _mostly(holds_people, cells) and not has_names
        ):
            roles[column] = Players
        elif plain[column] == "代表队" and list(roles.values()).count(TeamName) > 1:
            roles[column] = Club
        elif role is Category and _mostly(lambda cell: word_meaning(cell) in _ROLES_BY_MEANING[Duty], cells):
            roles[column] = Duty
        elif issubclass(role, Personal) and person is Officials and not re.search("队员|选手", plain[column]):
            roles[column] = Officials
        elif role is Officials and not has_players and _is_contact_who_plays(plain[column], plain):
            roles[column] = Captain
        if issubclass(roles[column], Players | Officials):
            person = roles[column]


def _role_by_keyword(label: str, cells: list[str]) -> Role | None:
    """A survey can put a question in any way. One word of it decides, if the answers fit."""
    plain = plain_label(label)
    if not cells or re.search("是否|有没有|家[长属人]|监护|推荐|介绍|parent|guardian|emergency", plain):
        return None
    if re.search("队名|(?:队伍?|组合).*名[字称]|(?:team|pair).*(?:name|called)", plain) and not re.search(
        "队[友员长]|member|mate", plain
    ):
        return TeamName
    if re.search("单位|部门|俱乐部|公司|学[校院]|社区|club|company|department|school", plain):
        return None if _mostly(re.compile("(?i)[是否]|yes|no").fullmatch, cells) else Club
    is_about_people = is_about_partner(label) or re.search("姓名|名字|选手|队员|name|player", plain)
    return Players if is_about_people and _mostly(_fits_players, cells) else None


def _fits_players(cell: str) -> bool:
    return holds_people(cell) or word_meaning(cell) is Meaning.SEEKS_PARTNER


def _is_contact_who_plays(label: str, labels: dict[int, str]) -> bool:
    """Under 联系人 and 搭档, and no other names, the contact is one of the pair."""
    others = [other for other in labels.values() if names_players(role_of(other))]
    return label.startswith("联系人") and len(others) == 1 and others[0].startswith("搭档")


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _all_hold_people(cells: list[str]) -> bool:
    return len(cells) > 2 and all(map(holds_people, cells))


def _extend_player_columns(
    roles: dict[int, Role], labels: dict[int, str], values: dict[int, list[str]]
) -> None:
    """Reads unlabelled names beside a player column: CSV keeps a merged label only in its first column."""
    for column, cells in values.items():
        if column not in labels and roles.get(column - 1) is Players and _mostly(holds_people, cells):
            roles[column] = Players


def _guess_roles(roles: dict[int, Role], values: dict[int, list[str]]) -> None:
    free = {column: cells for column, cells in values.items() if column not in roles}
    fullest = max(map(len, values.values()), default=0)
    for column, cells in free.items():
        starts_list = _counts_up(cells) and _mostly(holds_people, values.get(column + 1, []))
        if role := _role_by_contents(cells, may_count=column == min(values) or starts_list):
            roles[column] = role if 3 * len(cells) >= fullest or role is Standing else Ignored
    players = [column for column in roles if roles[column] is Players]
    if not players:
        # A column headed "Pair" may hold the players' names rather than a team name.
        named = [c for c in roles if roles[c] is TeamName and _mostly(holds_people, values.get(c, []))]
        roles.update(dict.fromkeys(named, Players))
        return
    if len(players) == 3 and TeamName not in roles.values() and not _all_hold_people(values[players[0]]):
        roles[players.pop(0)] = TeamName
    for column in free:
        wanted = TeamName if column < players[0] else Club
        if column not in roles and wanted not in roles.values():
            roles[column] = wanted


def _role_by_contents(cells: list[str], *, may_count: bool) -> Role | None:
    if may_count and _mostly(re.compile(r"\d{1,3}[.、]?").fullmatch, cells):
        return Number
    for role, meanings in _ROLES_BY_MEANING.items():
        if 2 * sum(word_meaning(cell) in meanings for cell in cells) > len(cells):
            return role
    if _mostly(re.compile(r"1\d{10}").fullmatch, cells):
        return Contact
    if _mostly(re.compile(r"(?i)[是否mfyn]|yes|no|[\d\s+*:./-]+x?|\S+@\S+|[已未]..?").fullmatch, cells):
        return Ignored
    if _mostly(looks_like_club, cells):
        return Club
    if _mostly(looks_like_team, cells):
        return TeamName
    return Players if _mostly(holds_people, cells) else None


def _counts_up(cells: list[str]) -> bool:
    """Serial numbers, unlike ages or scores, start a second list beside the first."""
    numbers = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,3}", cell)]
    return len(numbers) > 1 and {b - a for a, b in pairwise(numbers)} in ({1}, {2})
