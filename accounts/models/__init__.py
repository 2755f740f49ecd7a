from accounts.models.audit import AuditRecord
from accounts.models.clubs import Club, Membership, Role, Sex, Spelling, Workplace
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
    "Sex",
    "Spelling",
    "User",
    "Workplace",
    "WrongCode",
]
