from django.utils.functional import Promise


class Refused(Exception):
    """A service will not do what was asked. The message is for people; the code, for programs."""

    def __init__(self, code: str, message: str | Promise) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return str(self.message)
