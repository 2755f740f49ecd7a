"""Bases and fields that the other serializers share."""

import base64
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.bounds import bound
from core.text import clean_name
from tournaments.formats.scheme import json_number

LARGEST = 2**31 - 1


class PlainSerializer(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        for field in self.fields.values():
            bound(field)
        return super().to_internal_value(data)


class StrictSerializer(PlainSerializer):
    def to_internal_value(self, data: Any) -> Any:
        # A misspelt field would otherwise be ignored silently.
        if isinstance(data, Mapping) and (unknown := [name for name in data if name not in self.fields]):
            raise serializers.ValidationError({name: [_("There is no such field.")] for name in unknown})
        return super().to_internal_value(data)


class Line(serializers.CharField):
    """One line of visible text, as the pages store it."""

    def to_internal_value(self, data: Any) -> str:
        text = clean_name(super().to_internal_value(data))
        if not (text or self.allow_blank):
            self.fail("blank")
        return text


@extend_schema_field(OpenApiTypes.STR)
class ListFile(serializers.Field[bytes, str, str, Any]):
    def __init__(self) -> None:
        super().__init__(help_text="The list's bytes in base64: xlsx, xls, docx, CSV or text.")

    def to_internal_value(self, data: Any) -> bytes:
        return from_base64(serializers.CharField().run_validation(data))


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise serializers.ValidationError(_("This is not base64.")) from None


@extend_schema_field(OpenApiTypes.NUMBER)
class Points(serializers.Field[Decimal | int, Any, int | float, Any]):
    def to_representation(self, value: Decimal | int) -> int | float:
        return json_number(value)


def positive(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(**{"min_value": 1, "max_value": LARGEST, **options})


def choice(values: Any, **options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField([str(value) for value in values], **options)


def side(**options: Any) -> serializers.IntegerField:
    text = "0 for the first side (East-West), 1 for the second."
    return serializers.IntegerField(**{"min_value": 0, "max_value": 1, "help_text": text, **options})


def points_off() -> serializers.DecimalField:
    return serializers.DecimalField(6, 2, min_value=0, max_value=1000, coerce_to_string=False, required=False)


def pair_of(child: Any, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=child, min_length=2, max_length=2, **options)


class PageQuery(PlainSerializer):
    page = positive(default=1)
    page_size = positive(default=100, max_value=1000)


class ReasonInput(StrictSerializer):
    reason = serializers.CharField(max_length=2000, help_text="For the history, which the API never shows.")


class ProblemSerializer(PlainSerializer):
    code = serializers.CharField(help_text="For programs.")
    message = serializers.CharField(help_text="For people, in the language of `Accept-Language`.")

    def get_fields(self) -> dict[str, Any]:
        # Added here, because declaring `fields` would shadow Serializer.fields.
        messages = serializers.ListField(child=serializers.CharField())
        text = "What is wrong with each field, by a path such as `players.0`."
        return {**super().get_fields(), "fields": serializers.DictField(child=messages, help_text=text)}


class ErrorSerializer(PlainSerializer):
    error = ProblemSerializer()
