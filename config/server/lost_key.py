"""What a server that is starting does about a secret key that is gone. It never makes another unasked."""

import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config.backups import archive
from core import datadir
from games.replay import site_keys

_CHANGED = (
    "The secret key is not the one that this database was used with, so no printed link or code works and "
    "no record can be signed. Put the old one back: every backup holds it, as secret_key. To go on without "
    "it, make an empty folder named {consent} in {folder} and start again.\n"
    "密钥与这个数据库原来的不同：已打印的链接和登录码全部失效，比赛记录也无法签名。请放回原来的密钥"
    "（每个备份里都有 secret_key）。如要放弃它，请在 {folder} 中新建名为 {consent} 的文件夹，再重新启动。"
)


def settle_secret_key() -> None:
    """Raises ImproperlyConfigured if the key is lost, no backup has it and nobody has given it up."""
    folder = settings.DATA_DIR
    # With any ending, since Windows hides the .txt of a new file.
    consents = list(folder.glob(f"{datadir.NEW_KEY_CONSENT}*"))
    if datadir.is_secret_key_lost(folder):
        if consents:
            datadir.make_secret_key(folder)
        elif found := next((each for each in _keys_in_backups(folder) if site_keys.made_with(each[0])), None):
            datadir.store_secret_key(folder, found[0])
            _say(f"The secret key was missing, and is back from / 密钥丢失，已从备份中找回: {found[1]}")
    secret_key = str(settings.SECRET_KEY)
    site_keys.current_key()
    if not site_keys.made_with(secret_key):
        if consents:
            site_keys.replace_key()
            _say("The site has a new key. Print all cards again. / 已换用新密钥，请重新打印所有卡片。")
        else:
            _say(_CHANGED.format(folder=folder, consent=datadir.NEW_KEY_CONSENT))
    site_keys.copy_to_folder()
    for consent in consents:
        # It holds for one start. Renamed and not deleted, since something may have been put in it.
        consent.replace(folder / f"used-{timezone.localtime():%Y%m%d-%H%M%S}-{consent.name}")


def _keys_in_backups(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted([*folder.glob("*.zip"), *folder.glob("backups/*.zip")], reverse=True):
        unreadable = (OSError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
        with suppress(*unreadable), zipfile.ZipFile(path) as backup:
            yield backup.read(archive.SECRET_KEY).decode().strip(), path


def _say(message: str) -> None:
    print(message, file=sys.stderr)
