"""Zip files, which DOCX and XLSX files are too. Members are read in memory and never written out."""

from __future__ import annotations

import io
from contextlib import suppress
from zipfile import BadZipFile, ZipFile, ZipInfo

from xcoref.reading.records import Unreadable

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def open_zip(data: bytes, kind: str = "zip") -> ZipFile:
    if data.startswith(_OLD_OFFICE):
        raise Unreadable(f"has a password or is in an old Office format; save it as plain {kind}")
    try:
        return ZipFile(io.BytesIO(data))
    except (BadZipFile, NotImplementedError, ValueError, OSError):
        problem = "is empty" if not data else f"is damaged or is not a {kind} file"
        raise Unreadable(f"{problem}; download or save it again") from None


def unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def read_member(archive: ZipFile, member: ZipInfo) -> bytes:
    """No more than the size that the zip declares, which the caller has checked."""
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("is protected by a password; unpack the zip first")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size)
    except Exception as error:  # each compression method has errors of its own
        raise Unreadable(f"cannot be unpacked ({error}); download it again, or unpack it first") from None


def member_name(member: ZipInfo) -> str:
    """The path with forward slashes. macOS writes UTF-8 names without saying so."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
