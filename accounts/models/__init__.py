from accounts.models.audit import AuditRecord
from accounts.models.clubs import Club, Membership, Role
from accounts.models.people import User

__all__ = ["AuditRecord", "Club", "Membership", "Role", "User"]
