"""The public keys that sign the site's match records."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from games.replay.models import SigningKey
from games.replay.site_keys import published_keys
from games.replay.trust import key_list
from tournaments.api.serializers.common import PageQuery
from tournaments.api.views.base import Endpoint, reads


class SigningKeySerializer(serializers.Serializer[dict[str, str]]):
    algorithm = serializers.CharField()
    key = serializers.CharField(help_text="The public key, in hexadecimal.")
    fingerprint = serializers.CharField()
    status = serializers.ChoiceField(SigningKey.Status.values)


@extend_schema(tags=["hands"])
class SigningKeys(Endpoint):
    @reads("The public keys that sign this site's match records", SigningKeySerializer(many=True), PageQuery)
    def list(self) -> Response:
        return self.show_page(SigningKeySerializer, key_list(published_keys())["results"])
