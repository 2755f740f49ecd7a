"""Checks of the settings that a field's type cannot express."""

import re
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.engine.rules import make_rules
from tournaments.formats.awards import Band
from tournaments.formats.club_totals import ClubRule
from tournaments.formats.errors import PlanError, SchemeError
from tournaments.formats.plan_json import read_plan
from tournaments.formats.scheme import Scheme
from tournaments.wording.errors import error_text


def validate_time_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValidationError(_("There is no time zone of that name.")) from None


def validate_scoring(settings: Any) -> None:
    try:
        Scheme.from_json(settings)
    except SchemeError as error:
        raise ValidationError(error_text(error)) from None


def validate_plan(stages: Any) -> None:
    try:
        read_plan(stages)
    except PlanError as error:
        raise ValidationError(error_text(error)) from None


def validate_rules_options(options: Any) -> None:
    if not isinstance(options, dict):
        raise ValidationError(_("The rules' options must be names with values."))
    for name, value in options.items():
        try:
            make_rules(options={name: value})
        except (ValueError, TypeError):
            raise ValidationError(error_text(SchemeError("bad_setting", setting=name, value=value))) from None


def validate_awards(bands: Any) -> None:
    try:
        if not all(isinstance(Band(**band).name, str) for band in bands):
            raise TypeError
    except SchemeError as error:
        raise ValidationError(error_text(error)) from None
    except TypeError:
        raise ValidationError(_("Each award needs a name, and places or a percentage.")) from None


def validate_club_totals(settings: Any) -> None:
    try:
        ClubRule.from_json(settings)
    except SchemeError as error:
        raise ValidationError(error_text(error)) from None


def validate_logo(digest: str) -> None:
    if not re.fullmatch("[0-9a-f]{32}", digest):
        raise ValidationError(_("There is no such logo. Upload the picture first."))
