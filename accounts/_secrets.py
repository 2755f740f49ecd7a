"""Tokens and codes, derived from a stored nonce and the secret key, so the database alone reveals none."""

import base64
import secrets
import unicodedata

from django.utils.crypto import constant_time_compare, salted_hmac

NONCE_LENGTH = 16
CODE_LENGTH = 9


def new_nonce() -> str:
    return secrets.token_hex(NONCE_LENGTH // 2)


def digest(purpose: str, text: str) -> str:
    return salted_hmac(f"accounts.{purpose}", text, algorithm="sha256").hexdigest()


def token_for(nonce: str) -> str:
    # Letters and digits only: chat apps cut a link short at punctuation.
    signature = base64.b32encode(bytes.fromhex(digest("token", nonce))).decode().lower()
    return nonce + signature[:24]


def nonce_in(token: str) -> str:
    """The token's nonce, or an empty string if its signature is wrong."""
    nonce = token[:NONCE_LENGTH]
    return nonce if constant_time_compare(token, token_for(nonce)) else ""


def code_for(nonce: str) -> str:
    body = str(int(digest("code", nonce), 16))[-(CODE_LENGTH - 1) :]
    return body + _check_digit(body)


def digits_in(typed: str) -> str:
    """Keeps the digits of any width, whatever was typed between them."""
    return "".join(str(unicodedata.decimal(character)) for character in typed if character.isdecimal())


def is_well_formed(code: str) -> bool:
    return len(code) == CODE_LENGTH and code[-1] == _check_digit(code[:-1])


def _check_digit(body: str) -> str:
    """The Luhn check digit, which catches any one wrong digit and nearly any swap of adjacent digits."""
    weighted = (int(digit) * (2 - place % 2) for place, digit in enumerate(reversed(body)))
    return str(-sum(sum(divmod(value, 10)) for value in weighted) % 10)
