from rest_framework import serializers

from tournaments.api.serializers.common import PageQuery, PlainSerializer, choice, pair_of


class PersonSerializer(PlainSerializer):
    id = serializers.UUIDField(source="public_id")
    name = serializers.CharField(source="public_name")


class TallySerializer(PlainSerializer):
    player = PersonSerializer(source="person")
    matches = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()


class RungSerializer(TallySerializer):
    rank = serializers.IntegerField()
    rating = serializers.IntegerField()
    is_provisional = serializers.BooleanField(help_text="It rests on few matches.")


class SeasonSerializer(PlainSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    first_day = serializers.DateField()
    last_day = serializers.DateField()


class RatedMatchSerializer(PlainSerializer):
    tournament = serializers.CharField(source="tournament.slug")
    tournament_name = serializers.CharField(source="tournament.name")
    date = serializers.DateField(source="tournament.date")
    round = serializers.IntegerField()
    partner = PersonSerializer()
    opponents = pair_of(PersonSerializer())
    verdict = choice(["win", "draw", "loss"])
    score = pair_of(serializers.CharField(), help_text="Levels or hand points, the player's own first.")
    rating = serializers.IntegerField(help_text="After the match.")
    change = serializers.IntegerField()


class HandCountsSerializer(PlainSerializer):
    known = serializers.IntegerField(help_text="Hands whose finishing order was recorded.")
    firsts = serializers.IntegerField()
    double_downs = serializers.IntegerField()
    first_share = serializers.FloatField(allow_null=True)
    double_down_share = serializers.FloatField(allow_null=True)


class PlayerRecordSerializer(PlainSerializer):
    player = PersonSerializer(source="person")
    ladder = RungSerializer(
        source="ladder_row", allow_null=True, help_text="Null before a first rated match."
    )
    hands = HandCountsSerializer()
    partners = TallySerializer(many=True)
    matches = RatedMatchSerializer(many=True, help_text="Oldest first.")


class SeasonQuery(PlainSerializer):
    season = serializers.CharField(required=False, help_text="A `key` from `seasons/`. All time without it.")


class LadderQuery(SeasonQuery, PageQuery):
    search = serializers.CharField(required=False, help_text="Part of a name, as the API shows it.")
