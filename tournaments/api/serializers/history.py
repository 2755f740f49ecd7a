from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, StrictSerializer, positive


class LineSerializer(PlainSerializer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    author = serializers.CharField(
        source="author.public_name", allow_null=True, help_text="Null for what happened by itself."
    )
    kind = serializers.CharField(help_text="For programs.")
    text = serializers.CharField(help_text="For people, in the language of `Accept-Language`.")
    step = serializers.IntegerField(
        allow_null=True, help_text="The lines of one step share it. Null if release 0.1.0 stored the line."
    )
    can_be_undone = serializers.BooleanField(help_text="It names a step that still stands.")
    undone_by = serializers.IntegerField(allow_null=True, help_text="The id of the undo's own line.")


class UndoInput(StrictSerializer):
    reason = serializers.CharField(
        max_length=2000, default="", allow_blank=True, help_text="For the console's history."
    )
    latest = positive(
        required=False, help_text="Refuses the request unless this is the newest line that `can_be_undone`."
    )
    back_to = positive(required=False, help_text="A line's id: takes back every step after that line's.")
    confirm_voids = serializers.BooleanField(
        default=False, help_text="Agrees to what would be lost, after `voids_matches`."
    )
