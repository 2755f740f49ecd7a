from accounts.models import User


def avatar_url(user: User) -> str:
    return f"/avatars/{user.public_id.hex}/"
