"""From bytes to text, for every file that people give us."""

import chardet

# What spreadsheets and editors save as, when it is not Unicode. Any bytes can be read as these.
OLDER = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "mac-roman": "Mac Roman",
}
UNICODE = [f"utf-{kind}" for kind in ("8", "8-sig", "16", "16-le", "16-be", "32", "32-le", "32-be")]


def encoding_of(data: bytes) -> str | None:
    """None if it is not text."""
    found = chardet.detect(
        data, include_encodings=[*UNICODE, *OLDER], compat_names=False, max_bytes=max(len(data), 1)
    )
    return found["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    return data.decode(encoding or encoding_of(data) or "utf-8", errors="replace")
