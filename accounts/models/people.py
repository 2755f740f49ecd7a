import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """Anyone who plays, referees or organises. Most players have no password and never see their username."""

    # Event streams and the public API name a person by this alone.
    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    name = models.CharField(_("name"), max_length=60, blank=True)
    avatar = models.FileField(_("avatar"), upload_to="avatars", blank=True)
    is_masked = models.BooleanField(_("show a masked name in public"), default=False)
    is_anonymised = models.BooleanField(_("anonymised"), default=False, editable=False)
    # Set on a duplicate, whose row stays because event streams hold its id. Never another duplicate.
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="duplicates"
    )

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    # Set on a person who was signed in by a personal link.
    link_nonce = ""
    # The duplicate whose link that was, if it was not their own.
    link_holder: "User | None" = None

    def __str__(self) -> str:
        if self.is_anonymised:
            return gettext("Player %(code)s") % {"code": self.public_id.hex[:4].upper()}
        return self.name or self.username

    @property
    def public_name(self) -> str:
        """The name for anyone outside the club: 张三丰 masked is 张**."""
        name = str(self)
        return name[0] + "**" if self.is_masked and not self.is_anonymised else name

    @cached_property
    def merged_accounts(self) -> list["User"]:
        return list(self.duplicates.all())

    @property
    def has_password(self) -> bool:
        return bool(self.password) and self.has_usable_password()

    @property
    def is_guest(self) -> bool:
        """For someone who is signed in: with no password or link, only this browser remembers them."""
        return not self.has_password and not self.link_nonce

    def get_session_auth_hash(self) -> str:
        """Ties a session made from a link to that link, as Django ties other sessions to the password."""
        if self.link_nonce and self.link_holder:
            return self.link_holder.get_session_auth_hash()
        return super().get_session_auth_hash() + self.link_nonce

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)
