from django.db import models


class HallAddress(models.Model):
    """An address that links and QR codes have been given. Backups carry it to the next laptop."""

    url = models.CharField(max_length=300, unique=True)
    is_chosen = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.url
