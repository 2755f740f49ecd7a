from accounts.models.audit import AuditRecord
from accounts.models.clubs import Club, Membership, Role
from accounts.models.links import GuestArrival, OneTimeLink, PersonalLink, WrongCode
from accounts.models.people import User

__all__ = [
    "AuditRecord",
    "Club",
    "GuestArrival",
    "Membership",
    "OneTimeLink",
    "PersonalLink",
    "Role",
    "User",
    "WrongCode",
]
