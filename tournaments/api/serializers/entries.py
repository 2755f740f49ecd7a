from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.people import with_id
from games.bots import BOT_NAMES
from games.remote.entrants import OUTSIDE
from tournaments.api.serializers.common import (
    Line,
    PageQuery,
    PlainSerializer,
    Points,
    StrictSerializer,
    choice,
    positive,
)
from tournaments.models import Entry
from tournaments.services.entries import HIGHEST_ENTRY_NUMBER
from tournaments.services.people import Bot, MemberNamed, Person

_BOTS = [*BOT_NAMES, OUTSIDE]


class PlayerSerializer(PlainSerializer):
    id = serializers.UUIDField(source="user.public_id", allow_null=True, help_text="Null for a bot.")
    name = serializers.CharField(source="public_name")
    bot = serializers.SerializerMethodField()

    def get_bot(self, player: Any) -> str | None:
        return player.bot or None


class EntryNameSerializer(PlainSerializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    name = serializers.CharField(source="public_name")
    club = serializers.CharField(help_text="Whom the entry plays for (单位), as free text.")
    status = choice(Entry.Status)


class EntrySerializer(EntryNameSerializer):
    seed = serializers.IntegerField(allow_null=True)
    division = serializers.CharField()
    category = serializers.CharField()
    fixed_table = serializers.IntegerField(allow_null=True)
    carried_match_points = Points()
    carried_level_points = Points()
    checked_in = serializers.BooleanField()
    sits_out = serializers.ListField(child=serializers.IntegerField(), help_text="Rounds that it will miss.")
    players = PlayerSerializer(source="members", many=True)


class OutsideBotSerializer(PlainSerializer):
    id = serializers.IntegerField()
    bot = serializers.CharField(help_text="As in its entry's `players`.")
    entry = serializers.IntegerField()
    address = serializers.CharField(allow_null=True, help_text="A secret. Null once revoked.")
    is_at_table = serializers.BooleanField(help_text="It has a match that is not over, and is connected.")


class EntryBatchSerializer(PlainSerializer):
    results = EntrySerializer(many=True)


class EntryQuery(PageQuery):
    status = choice(Entry.Status, required=False)
    club = serializers.CharField(required=False)
    player = serializers.UUIDField(required=False)
    search = serializers.CharField(required=False, help_text="Part of a name, as the API shows it.")
    ordering = choice(["number", "-number", "seed", "-seed", "name", "-name"], default="number")


def _only(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": {name: schema}, "required": [name], "additionalProperties": False}


_NAME = {"type": "string", "minLength": 1, "maxLength": 60}
_MATCH = {"type": "boolean", "description": "The member who has this name, or a new one if none has."}


@extend_schema_field(
    {
        "description": "The name of a new member of the club, the `id` of a member, or a `bot`.",
        "oneOf": [
            _NAME,
            _only("name", _NAME) | {"properties": {"name": _NAME, "match": _MATCH}},
            _only("id", {"type": "string", "format": "uuid"}),
            _only("bot", {"type": "string", "enum": _BOTS}),
        ],
    }
)
class PersonField(serializers.Field[Person, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Person:
        given = data if isinstance(data, dict) else {"name": data}
        if given.keys() - {"match"} == {"name"} and isinstance(given["name"], str):
            name = str(Line(max_length=60).run_validation(given["name"]))
            should_match = serializers.BooleanField().run_validation(given.get("match", False))
            return MemberNamed(name) if should_match else name
        if given.keys() == {"bot"}:
            return Bot(choice(_BOTS).run_validation(given["bot"]))
        if given.keys() == {"id"}:
            named = with_id(serializers.UUIDField().run_validation(given["id"]))
            if member := named.filter(memberships__club=self.context["club"]).first():
                return member
            raise serializers.ValidationError(_("No member of this club has that id."))
        raise serializers.ValidationError(_("Give a player as a name, an id or a bot."))


class EntryChangeInput(StrictSerializer):
    name = serializers.CharField(max_length=100, required=False, allow_blank=True)
    club = serializers.CharField(max_length=100, required=False, allow_blank=True)
    seed = positive(max_value=HIGHEST_ENTRY_NUMBER, required=False, allow_null=True)
    number = positive(max_value=HIGHEST_ENTRY_NUMBER, required=False)
    division = serializers.CharField(max_length=50, required=False, allow_blank=True)
    category = serializers.CharField(max_length=50, required=False, allow_blank=True, help_text="For prizes.")
    fixed_table = positive(
        max_value=9999, required=False, allow_null=True, help_text="Holds it at this table."
    )
    carried_match_points = serializers.DecimalField(6, 2, required=False, coerce_to_string=False)
    carried_level_points = serializers.DecimalField(6, 2, required=False, coerce_to_string=False)


class EntryInput(EntryChangeInput):
    players = serializers.ListField(child=PersonField(), min_length=1, max_length=40)


class EntryBatchInput(StrictSerializer):
    entries = serializers.ListField(child=EntryInput(), min_length=1, max_length=2048)


class SinglesInput(StrictSerializer):
    players = serializers.ListField(child=PersonField(), min_length=2, max_length=8192)


class PairedByLotSerializer(PlainSerializer):
    entries = EntrySerializer(many=True)
    left_over = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The places in `players`, from 0, of any who got no partner and were not entered.",
    )


class SeedsInput(StrictSerializer):
    entries = serializers.ListField(
        child=positive(), help_text="Ids, strongest first. Others lose their seed."
    )


class CheckInInput(StrictSerializer):
    present = serializers.BooleanField(default=True)


class PaidInput(StrictSerializer):
    paid = serializers.BooleanField(default=True)


class EntryPaidInput(PaidInput):
    positions = serializers.ListField(
        child=positive(min_value=0), required=False, help_text="Only these places in `players`, from 0."
    )


class SitOutInput(StrictSerializer):
    round = positive(max_value=999)
    out = serializers.BooleanField(default=True, help_text="False takes it back.")


class RemarkInput(StrictSerializer):
    reason = serializers.CharField(max_length=2000, default="", allow_blank=True)


class SubstitutionInput(RemarkInput):
    position = positive(min_value=0, help_text="The leaving player's place in `players`, from 0.")
    player = PersonField()


class LineupInput(StrictSerializer):
    positions = serializers.ListField(
        child=positive(min_value=0), help_text="Every player's present place in `players`, in the new order."
    )
