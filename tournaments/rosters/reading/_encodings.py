"""Decodes a text file, in the encoding that the user chose or the one that charset_normalizer finds."""

import codecs
from typing import NamedTuple

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from core.errors import Refused

ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GB18030 / GBK",
    "cp950": "Big5",
    "big5hkscs": "Big5-HKSCS",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252",
}


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_doubtful: bool = False


def decode(data: bytes, encoding: str = "") -> Decoded:
    if encoding:
        return Decoded(_decode_as(data, encoding), encoding)
    matches = from_bytes(data, cp_isolation=list(ENCODINGS), preemptive_behaviour=False)
    if (best := matches.best()) is None:
        message = _(
            "The file is not a spreadsheet, or its text is damaged. "
            "Save it as xlsx, paste the names, or choose its encoding."
        )
        raise Refused("encoding", message)
    text = str(best).lstrip("\ufeff")
    # One or two rows can be too little to tell GB18030 from Big5, so the user is asked to check.
    is_doubtful = len(matches) > 1 and text.strip().count("\n") < 2
    return Decoded(text, codecs.lookup(best.encoding).name, is_doubtful)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        row = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = _("Row %(row)d is not valid %(encoding)s text. Save the file again as xlsx or UTF-8.")
        raise Refused("encoding", message % {"row": row, "encoding": ENCODINGS[encoding]}) from error
