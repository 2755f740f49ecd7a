import pytest

from accounts.models import Club, Membership, Role, User


def member(club, username, role=Role.PLAYER, name=""):
    user = User.objects.create_user(username, name=name)
    Membership.objects.create(club=club, user=user, role=role)
    return user


@pytest.fixture
def club(db):
    return Club.objects.create(slug="xichu", name="西楚掼蛋俱乐部")


@pytest.fixture
def organiser(club):
    return member(club, "organiser", Role.ORGANISER, "王主任")


@pytest.fixture
def referee(club):
    return member(club, "referee", Role.REFEREE, "刘裁判")


@pytest.fixture
def players(club):
    return [member(club, f"player{n}", name=name) for n, name in enumerate(["陈东", "林北", "何西", "高南"])]
