from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Role, Sex, User
from core.forms import BoundedForm
from core.text import clean_name


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_name(super().to_python(value) or "")


class CodeForm(BoundedForm):
    code = forms.CharField(
        label=_("The 9-digit code on your card"),
        max_length=40,
        widget=forms.TextInput(
            {
                "inputmode": "numeric",
                "autocomplete": "off",
                "class": "code-input",
                "placeholder": "··· ··· ···",
            }
        ),
    )


class NameForm(BoundedForm):
    name = NameField(label=_("Your name"), max_length=60, widget=forms.TextInput({"autocomplete": "name"}))


class ProfileForm(NameForm):
    is_masked = forms.BooleanField(
        label=_("Mask my name in public"),
        required=False,
        help_text=_("Public pages show only its first character, and your photo is hidden."),
    )


class SignInForm(BoundedForm, AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is not right."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The code comes first on the page, and a phone's keyboard would cover it.
        del self.fields["username"].widget.attrs["autofocus"]

    def clean_username(self) -> str:
        """Ignores case, because phones capitalise the first letter. All spellings share one lockout."""
        typed: str = self.cleaned_data["username"]
        matches = list(User.objects.filter(username__iexact=typed).values_list("username", flat=True))
        return matches[0] if len(matches) == 1 else typed


class CredentialsForm(BoundedForm):
    username = UsernameField(
        label=_("Username to sign in with"),
        max_length=150,
        validators=[UnicodeUsernameValidator()],
        help_text=_("Letters, digits or Chinese characters, with no spaces."),
    )
    password = forms.CharField(
        label=_("New password"),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        validators=[password_validation.validate_password],
        help_text=_("At least 8 characters, and not only digits."),
    )
    password_again = forms.CharField(
        label=_("The same password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean(self) -> None:
        again = self.cleaned_data.pop("password_again", None)
        if again and self.cleaned_data.get("password", again) != again:
            self.add_error("password_again", _("The two passwords differ."))


class ChangeCredentialsForm(CredentialsForm):
    current_password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    field_order = ["current_password"]

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._request = request

    def clean_current_password(self) -> None:
        # Through authenticate(), so that wrong passwords here also count towards the lockout.
        username, password = self._request.user.get_username(), self.cleaned_data["current_password"]
        if authenticate(self._request, username=username, password=password) is None:
            raise forms.ValidationError(_("That is not your current password."))


class NewPersonForm(NameForm, CredentialsForm):
    field_order = ["name"]


class ClubForm(BoundedForm):
    club_name = NameField(label=_("Name of the club"), max_length=100)


class FirstRunForm(ClubForm, NewPersonForm):
    field_order = ["club_name", "name"]


class DetailsForm(BoundedForm):
    workplace = NameField(
        label=_("Workplace"), max_length=100, required=False, widget=forms.TextInput({"list": "workplaces"})
    )
    number = NameField(label=_("Member's number"), max_length=30, required=False)
    sex = forms.ChoiceField(label=_("Sex"), choices=[("", "—"), *Sex.choices], required=False)
    contact = NameField(
        label=_("Contact"),
        max_length=100,
        required=False,
        help_text=_("Only this club's organisers see the number, the sex and the contact."),
    )


class NewPlayerForm(DetailsForm):
    name = NameField(label=_("The new player's name"), max_length=60)
    is_namesake = forms.BooleanField(
        label=_("This is another person with the same name"), required=False, widget=forms.HiddenInput
    )
    field_order = ["name", "is_namesake"]


class RenamePlayerForm(BoundedForm):
    name = NameField(label=_("The player's name"), max_length=60)


class RoleForm(BoundedForm):
    role = forms.TypedChoiceField(label=_("Role"), choices=Role.choices, coerce=Role)


class InvitationForm(BoundedForm):
    role = forms.TypedChoiceField(
        label=_("Role"), choices=[(role, role.label) for role in (Role.REFEREE, Role.ORGANISER)], coerce=Role
    )
