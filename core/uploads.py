from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from core.datadir import atomic_write, make_folder


class DurableStorage(FileSystemStorage):
    """An upload is whole and on the disk before a row names it.

    Files are named by their content, so half of one would pass for the whole from then on.
    """

    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        make_folder(path.parent)
        with atomic_write(path) as partial, partial.open("wb") as file:
            file.writelines(content.chunks())
        return name
