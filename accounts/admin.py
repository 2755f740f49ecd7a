"""For the site's owner. Roles and links change only through the club's pages, which log it."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import avatars
from accounts.admin_tools import ReadOnlyAdmin
from accounts.models import AuditRecord, Club, Membership, PersonalLink, User
from accounts.signals import person_renamed
from accounts.sockets import close_sockets


@admin.register(User)
class PersonAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "username", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_superuser", "is_active", "is_anonymised"]
    search_fields = ["name", "username"]
    fieldsets = [
        (None, {"fields": ["name", "username", "password", "is_masked", "public_id", "last_login"]}),
        (_("Access"), {"fields": ["is_active", "is_staff", "is_superuser"]}),
    ]
    readonly_fields = ["public_id", "last_login"]
    actions = ["remove_photos"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return not (obj and (obj.is_anonymised or obj.merged_into_id)) and super().has_change_permission(
            request, obj
        )

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Event streams refer to people permanently, so a person is anonymised instead of deleted."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        obj.duplicates.update(is_masked=obj.is_masked)
        person_renamed.send(sender=User, person=obj)

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        # The one hook that the edit page and the password page share.
        close_sockets(obj)
        return super().log_change(request, obj, message)

    @admin.action(description=_("Remove the photo"), permissions=["change"])
    def remove_photos(self, request: HttpRequest, queryset: Any) -> None:
        for person in queryset:
            avatars.remove_avatar(person)


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ["name", "slug", "created_at"]
    search_fields = ["name", "slug"]


@admin.register(Membership)
class MembershipAdmin(ReadOnlyAdmin):
    list_display = ["user", "club", "role"]
    # The rest is private to the club, in which the site's owner may have no role.
    fields = ["user", "club", "role"]
    list_filter = ["role", "club"]
    search_fields = ["user__name", "user__username"]


@admin.register(PersonalLink)
class PersonalLinkAdmin(ReadOnlyAdmin):
    list_display = ["user", "club", "created_at", "is_revoked"]
    fields = ["user", "club", "created_at", "is_revoked"]
    list_filter = ["is_revoked", "club"]


@admin.register(AuditRecord)
class AuditRecordAdmin(ReadOnlyAdmin):
    list_display = ["at", "club", "action", "actor", "subject"]
    list_filter = ["action", "club"]
    list_select_related = ["club", "actor", "subject"]
