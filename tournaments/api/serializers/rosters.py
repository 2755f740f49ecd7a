"""Importing a sign-up list."""

from typing import Any

from openpyxl.utils import column_index_from_string
from rest_framework import serializers

from tournaments.api.serializers.common import ListFile, PlainSerializer, StrictSerializer


class ListedColumnInput(StrictSerializer):
    column = serializers.RegexField("^[A-Z]{1,2}$")
    holds = serializers.CharField(help_text="Such as `players`, `name`, `club` or `ignore`.")


class ListedEditInput(StrictSerializer):
    row = serializers.IntegerField(min_value=1)
    part = serializers.IntegerField(min_value=0, default=0, help_text="Among the entries of that row.")
    changes = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        help_text="Text for `players` (with / between names), `status` (`admitted`, `waiting`, `dropped`), "
        "or a field of the entry.",
    )


class EntryImportInput(StrictSerializer):
    file = ListFile()
    dry_run = serializers.BooleanField(default=False, help_text="Store nothing, and list what is unsettled.")
    sheet = serializers.CharField(default="")
    header_row = serializers.IntegerField(min_value=0, required=False, help_text="0 if there is none.")
    roles = ListedColumnInput(many=True, required=False)
    edits = ListedEditInput(many=True, required=False)
    pair_up = serializers.BooleanField(default=False, help_text="Every two rows are a pair.")
    answers = serializers.DictField(
        child=serializers.CharField(),
        default=dict,
        help_text="Which member a name is, as a problem lists it.",
    )
    namesake_rows = serializers.ListField(
        child=serializers.IntegerField(), default=list, help_text="Not the entered people of the same names."
    )
    all_new = serializers.BooleanField(default=False, help_text="Do not recognise members by name.")

    def validate_roles(self, roles: list[dict[str, str]]) -> dict[int, str]:
        return {column_index_from_string(each["column"]) - 1: each["holds"] for each in roles}

    def validate_edits(self, edits: list[dict[str, Any]]) -> dict[tuple[int, int], dict[str, str]]:
        return {(each["row"], each["part"]): each["changes"] for each in edits}


class ListedEntrySerializer(PlainSerializer):
    row = serializers.IntegerField()
    part = serializers.IntegerField()
    name = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField())
    club = serializers.CharField()


class EntryImportSerializer(PlainSerializer):
    entries = ListedEntrySerializer(source="admitted", many=True, help_text="Those that have a place.")
    new = serializers.SerializerMethodField()
    warnings = serializers.ListField(child=serializers.CharField())
    problems = serializers.ListField(child=serializers.CharField(), source="unsettled")

    def get_new(self, plan: Any) -> int:
        return len(plan.new)
