"""How a label's name is spelt, in a procedure and in a file."""

import re
import unicodedata

_LIKE_A_FORMULA = re.compile("'*[-=+@\uff1d\uff0b\uff0d\uff20]")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def is_text(name: str) -> bool:
    return not any(unicodedata.category(character) in ("Cc", "Cs") or character == "\ufffd" for character in name)


def guarded(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running it. One that has its own gets another, so this can be undone."""
    return f"'{name}" if _LIKE_A_FORMULA.match(name) else name


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell
