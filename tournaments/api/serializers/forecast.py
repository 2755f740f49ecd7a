from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, positive
from tournaments.selectors.forecast import MOST_EXPECTED


class ForecastQuery(PlainSerializer):
    entries = positive(max_value=MOST_EXPECTED, required=False, help_text="In place of those that it has.")


class StageSizeSerializer(PlainSerializer):
    number = serializers.IntegerField(source="stage.number")
    groups = serializers.ListField(child=serializers.IntegerField(), help_text="The entries in each.")
    first_round = serializers.IntegerField()
    tables = serializers.ListField(child=serializers.IntegerField(), help_text="In each of its rounds.")
    match_minutes = serializers.IntegerField(help_text="A guess, unless `is_timed`.")
    is_timed = serializers.BooleanField()
    minutes = serializers.IntegerField()


class ForecastSerializer(PlainSerializer):
    entries = serializers.IntegerField()
    rounds = serializers.IntegerField()
    tables = serializers.IntegerField(help_text="The most that a round has.")
    minutes = serializers.IntegerField(help_text="With the breaks between rounds of one day.")
    break_minutes = serializers.IntegerField()
    stages = StageSizeSerializer(many=True)
