from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, StrictSerializer


class TemplateSerializer(PlainSerializer):
    key = serializers.CharField(help_text="The `template` of a new tournament.")
    name = serializers.CharField()
    about = serializers.CharField()
    is_own = serializers.BooleanField(help_text="The club saved it, and can rename or delete it.")
    settings = serializers.DictField(help_text="As a new tournament takes them.")


class TemplateNameInput(StrictSerializer):
    name = serializers.CharField(max_length=100)


class TemplateInput(TemplateNameInput):
    tournament = serializers.SlugField(help_text="Its settings are saved as they are now.")
