import io

from django.conf import settings
from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, StrictSerializer, from_base64


class ClauseSerializer(PlainSerializer):
    text = serializers.CharField()
    lines = serializers.ListField(child=serializers.CharField(), help_text="Its numbered parts.")
    table = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()), help_text="Rows, the headings first."
    )


class SectionSerializer(PlainSerializer):
    key = serializers.CharField(help_text="For programs, such as `scoring`.")
    heading = serializers.CharField()
    clauses = ClauseSerializer(many=True)
    is_own = serializers.BooleanField(help_text="The organiser wrote it.")


class RegulationsSerializer(PlainSerializer):
    title = serializers.CharField()
    introduction = serializers.CharField()
    sections = SectionSerializer(many=True)


class LogoInput(StrictSerializer):
    image = serializers.CharField(
        max_length=settings.MAX_REQUEST_BYTES, help_text="A JPEG, PNG, WebP or GIF file, in base64."
    )

    def validate_image(self, text: str) -> io.BytesIO:
        return io.BytesIO(from_base64(text))
