"""Who acts. A service takes its actor as `by`, and only `SYSTEM` passes a permission check unasked."""

from enum import Enum
from typing import Final

from django.contrib.auth.models import AnonymousUser

from accounts.models import User


class System(Enum):
    """The product itself: a periodic task, a command, or a step that follows from another."""

    SYSTEM = "system"


SYSTEM: Final = System.SYSTEM

Visitor = User | AnonymousUser
Actor = Visitor | System


def author_of(actor: Actor) -> User | None:
    """The person to record. The system and an anonymous visitor leave no name."""
    return actor if isinstance(actor, User) else None
