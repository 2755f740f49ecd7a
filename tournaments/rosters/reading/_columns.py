"""Decides which row is the header and what each column holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import mode

from tournaments.rosters.reading._headers import Role, header_score, ordinal_of, plain_label, role_of
from tournaments.rosters.reading._names import holds_people, looks_like_club, looks_like_team
from tournaments.rosters.reading._sheets import Row, Sheet

HEADER_SEARCH_ROWS = 30
_SAMPLE_ROWS = 60


@dataclass
class Layout:
    header: Row | None
    labels: dict[int, str]
    roles: dict[int, Role]
    body: list[Row]
    # Columns that were given a role by their contents, because their label is not known.
    guessed: list[int]

    def columns(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role in roles)

    def player_columns(self) -> list[int]:
        """Player 1 comes before player 2 wherever their columns stand."""
        columns = self.columns(Role.PLAYERS)
        ordinals = {c: ordinal_of(self.labels.get(c, "")) for c in columns}
        is_numbered = all(ordinals.values()) and len(set(ordinals.values())) == len(columns)
        return sorted(columns, key=lambda column: ordinals[column]) if is_numbered else columns


def find_header(sheet: Sheet) -> Row | None:
    top = sheet.rows[:HEADER_SEARCH_ROWS]
    is_wide = mode(len(row.cells) for row in top) > 1
    best, best_score = None, 0
    for row in top:
        # A lone "Players" above a wide table is its title, unless it is merged over the names.
        score = header_score(list(row.cells.values())) if len(row.cells) > 1 or not is_wide else 0
        if score > best_score:
            best, best_score = row, score
            if score >= 2 and Role.PLAYERS in map(role_of, row.cells.values()):
                break
    return best


def unknown_header(layout: Layout) -> Row | None:
    """A first row with no names where every other row has them is a header, whatever its words."""
    rows = [row for row in layout.body[:_SAMPLE_ROWS] if len(row.cells) > 1]
    columns = layout.columns(Role.PLAYERS)
    has_names = [any(holds_people(row.cells.get(column, "")) for column in columns) for row in rows]
    return rows[0] if len(rows) > 1 and not has_names[0] and all(has_names[1:3]) else None


def unread_names(layout: Layout) -> list[int]:
    """Columns that are not read although they may hold players, such as a team's substitutes."""
    return [
        column
        for column in layout.columns(Role.IGNORE)
        if (label := layout.labels.get(column))
        and (role_of(label) is None or re.search("替补|reserve|substitute", plain_label(label)))
        and _mostly(holds_people, [r.cells[column] for r in layout.body[:_SAMPLE_ROWS] if column in r.cells])
    ]


def detect_layout(sheet: Sheet, header: Row | None) -> Layout:
    body = [row for row in sheet.rows if header is None or row.number > header.number]
    columns = sheet.columns
    labels = _labels(header, columns) if header else {}
    if header and body and _continues_header(body[0]):
        lower = body.pop(0)
        labels |= {
            c: text for c, text in lower.cells.items() if _overrides_upper_label(text, labels.get(c, ""))
        }
    roles = {column: role for column, label in labels.items() if (role := role_of(label))}
    _resolve_conflicting_labels(roles, labels)
    sample = [row for row in body[:_SAMPLE_ROWS] if len(row.cells) > 1] or body[:_SAMPLE_ROWS]
    values = {column: [row.cells[column] for row in sample if column in row.cells] for column in columns}
    known = dict(roles)
    if Role.PLAYERS in roles.values():
        _extend_player_columns(roles, labels, values)
    else:
        _guess_roles(roles, {c: cells for c, cells in values.items() if cells})
    guessed = [column for column, role in roles.items() if role not in (known.get(column), Role.IGNORE)]
    return Layout(header, labels, {c: roles.get(c, Role.IGNORE) for c in columns}, body, guessed)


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


def _overrides_upper_label(lower: str, upper: str) -> bool:
    """The lower label wins, unless the upper is ignored: 姓名 under 领队 is a manager, not a player."""
    return role_of(lower) is not None and role_of(upper) is not Role.IGNORE


def _resolve_conflicting_labels(roles: dict[int, Role], labels: dict[int, str]) -> None:
    plain = {column: plain_label(label) for column, label in labels.items()}
    has_players = any(
        re.match("players?|members?|队员|选手", plain[c]) for c in roles if roles[c] is Role.PLAYERS
    )
    for column, label in plain.items():
        if label == "name" and has_players and Role.NAME not in roles.values():
            roles[column] = Role.NAME
        elif label == "代表队" and list(roles.values()).count(Role.NAME) > 1:
            roles[column] = Role.CLUB


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _extend_player_columns(
    roles: dict[int, Role], labels: dict[int, str], values: dict[int, list[str]]
) -> None:
    """Reads unlabelled names beside a player column: CSV keeps a merged label only in its first column."""
    for column, cells in values.items():
        if column not in labels and roles.get(column - 1) is Role.PLAYERS and _mostly(holds_people, cells):
            roles[column] = Role.PLAYERS


def _guess_roles(roles: dict[int, Role], values: dict[int, list[str]]) -> None:
    free = {column: cells for column, cells in values.items() if column not in roles}
    fullest = max(map(len, values.values()), default=0)
    for column, cells in free.items():
        if role := _role_by_contents(cells, is_first=column == min(values)):
            roles[column] = role if 3 * len(cells) >= fullest else Role.IGNORE
    players = [column for column in roles if roles[column] is Role.PLAYERS]
    if not players:
        # A column headed "Pair" may hold the players' names rather than a team name.
        named = [c for c in roles if roles[c] is Role.NAME and _mostly(holds_people, values.get(c, []))]
        roles.update(dict.fromkeys(named, Role.PLAYERS))
        return
    if len(players) == 3 and Role.NAME not in roles.values():
        roles[players.pop(0)] = Role.NAME
    for column in free:
        wanted = Role.NAME if column < players[0] else Role.CLUB
        if column not in roles and wanted not in roles.values():
            roles[column] = wanted


def _role_by_contents(cells: list[str], *, is_first: bool) -> Role | None:
    if is_first and _mostly(re.compile(r"\d{1,3}[.、]?").fullmatch, cells):
        return Role.NUMBER
    if _mostly(
        re.compile(r"(?i)[男女是否mfyn]|(?:fe)?male|yes|no|[\d\s+*:./-]+x?|\S+@\S+|[已未]..?").fullmatch,
        cells,
    ):
        return Role.IGNORE
    if _mostly(looks_like_club, cells):
        return Role.CLUB
    if _mostly(looks_like_team, cells):
        return Role.NAME
    return Role.PLAYERS if _mostly(holds_people, cells) else None
