"""Files that somebody may take for a backup."""

import io
import zipfile

import pytest
from django.utils import translation

from config.backups.restoring import opened
from core.errors import Refused


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as members:
        members.writestr(name, "content")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "没有复制完整"),
        (zipped("manifest.json")[:-30], "没有复制完整"),
        (zipped("manifest.json").replace(b"content", b"changed"), "manifest.json 已损坏"),
        (zipped("index.html"), "“存为网站”"),
        (zipped("guandan/manifest.json"), "不要压缩文件夹本身"),
    ],
    ids=["empty", "cut", "changed", "website", "packed again"],
)
def test_the_cause_is_named_in_chinese(content, cause):
    with (
        translation.override("zh-hans"),
        pytest.raises(Refused, match=cause),
        opened(io.BytesIO(content), "a"),
    ):
        pass
