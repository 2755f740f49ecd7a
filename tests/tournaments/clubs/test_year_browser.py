"""A club's season, as its secretary runs it."""

from django.urls import reverse
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from tests.support.tournaments import enter_results, make_tournament, play_to_the_end
from tournaments.models import Player
from tournaments.services.rounds import close_round, start_round

PEOPLE = ["张三", "李四", "王五", "赵六", "钱七", "孙八", "周九", "吴十"]
# Each week: how they are paired, who is ticked, and who is typed in with what workplace.
WEEKS = [
    ("Pair as last time", PEOPLE[1:], [("张三", "市一中")]),
    ("By lot", PEOPLE[1:], [("张 三", "第一中学"), ("郑新", "供电局")]),
    ("Balanced by rating", PEOPLE[2:7], [("张三", "一中（本部）"), ("李四", "1中"), ("郑新", "供电公司")]),
    ("By hand", PEOPLE, []),
    # The duplicate is planted here: 章三 is 张三.
    ("By lot", PEOPLE[1:], [("章三", "一中")]),
]


class Secretary:
    def __init__(self, page, club):
        self.page, self.club, self.taps = page, club, 0

    def tap(self, role, name):
        self.taps += 1
        self.page.get_by_role(role, name=name).first.click()

    def go_home(self):
        self.page.goto(reverse("clubs:home", args=[self.club.slug]))
        self.taps = 0

    def hold_night(self, method, ticked, typed):
        page = self.page
        self.go_home()
        self.tap("link", "again")
        for name in ticked:
            if name == "王五":
                page.fill("#find", "ww")
                expect(page.locator(".ticks label:visible")).to_have_count(1)
            page.get_by_role("checkbox", name=name).check()
        if method == "Pair as last time":
            page.get_by_role("button", name="Tick all who came last time").click()
            expect(page.locator("#count")).to_have_text(str(len(PEOPLE)))
            page.get_by_role("checkbox", name=PEOPLE[0]).uncheck()
        for row, (name, workplace) in enumerate(typed):
            page.locator("[name=newcomer]").nth(row).fill(name)
            page.locator("[name=workplace]").nth(row).fill(workplace)
        expect(page.locator("#count")).to_have_text(str(len(ticked) + len(typed)))
        self.tap("button", method)
        expect(page.get_by_role("heading", name="Who plays with whom")).to_be_visible()
        if len(ticked + typed) % 2:
            expect(page.get_by_text("No partner is left for")).to_be_visible()
        if method == "By hand":
            for name in ticked[::2] + ticked[1::2]:
                page.get_by_role("button", name=name).click()
        self.tap("button", "Enter them and draw round 1")
        with page.expect_popup() as opened:
            self.tap("link", "Show it on the wall")
        expect(opened.value.locator("body")).to_contain_text("Round 1")
        expect(opened.value.locator("body")).to_contain_text(
            self.club.tournaments.first().entries.first().members[0].user.name
        )
        opened.value.close()


def partners_of(name, event):
    places = Player.objects.filter(entry__tournament=event, entry__players__user__name=name)
    return {str(player) for player in places} - {name}


def test_six_nights_a_merge_and_a_final(open_page, club, organiser):
    first = make_tournament(club, 0, name="周三夜场第1期", round_count=1)
    page = open_page(reverse("rosters:import", args=[first.slug]), organiser)
    rows = [f"{PEOPLE[n]}\t{PEOPLE[n + 1]}\t一中" for n in range(0, 8, 2)]
    page.fill("#pasted", "\n".join(["选手1\t选手2\t单位", *rows]))
    page.get_by_role("button", name="Import the new entries").click()
    page.wait_for_url("**/entries/")
    play_to_the_end(first)

    secretary = Secretary(page, club)
    secretary.go_home()
    secretary.tap("link", "New series")
    page.fill("[name=name]", "秋季联赛")
    page.get_by_label("周三夜场第1期").check()
    page.get_by_text("Who qualifies for a final").click()
    page.fill("[name=qualify_top]", "4")
    secretary.tap("button", "Save")
    expect(page.get_by_text("Events counted: 1")).to_be_visible()

    for week in WEEKS:
        secretary.hold_night(*week)
        assert secretary.taps <= 5
        round = start_round(club.tournaments.first().rounds.get(), by=SYSTEM)
        enter_results(round)
        close_round(round, by=SYSTEM)

    nights = list(club.tournaments.order_by("pk"))
    assert [night.name for night in nights] == [f"周三夜场第{n}期" for n in range(1, 7)]
    assert [partners_of("张三", nights[n]) for n in (0, 1, 4)] == [{"李四"}, {"李四"}, {"王五"}]
    players = club.memberships.filter(role="player")
    assert sorted(str(each.user) for each in players) == sorted([*PEOPLE, "郑新", "章三"])

    played = Player.objects.filter(user__name__in=["张三", "章三"]).count()
    secretary.go_home()
    secretary.tap("link", "Members")
    secretary.tap("link", "Duplicates")
    page.get_by_text("One person: merge").click()
    secretary.tap("button", "Merge them")
    expect(page.get_by_text("They are one member now")).to_be_visible()
    assert sorted(str(each.user) for each in players.all()) == sorted([*PEOPLE, "郑新"])
    assert players.get(user__name="张三").user.places.count() == played

    secretary.go_home()
    secretary.tap("link", "秋季联赛")
    expect(page.get_by_text("Events counted: 6")).to_be_visible()
    expect(page.locator("table.board tbody tr")).to_have_count(9)
    qualified = page.locator("table.board tr", has_text="Qualified").get_by_role("link").all_inner_texts()
    secretary.tap("link", "The final")
    # All who share fourth place have qualified, and the secretary takes the first of them.
    for box in page.locator("[name=rows]").all()[4 : len(qualified)]:
        box.uncheck()
    secretary.tap("button", "Enter them in the final")
    secretary.tap("button", "Draw round 1")
    secretary.tap("button", "Publish the pairings")
    secretary.tap("button", "Start round 1 now")
    expect(page.get_by_role("link", name="Enter results").first).to_be_visible()
    final = club.series.get().final
    assert final.status == "running"
    assert sorted(map(str, Player.objects.filter(entry__tournament=final))) == sorted(qualified[:4])
