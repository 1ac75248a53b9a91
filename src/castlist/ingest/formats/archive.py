"""The zip files that EPUB and docx are. Members are read into memory, never unpacked to disk."""

import io
import posixpath
import zipfile
import zlib
from urllib.parse import unquote

from lxml import etree

from castlist.errors import CastlistError
from castlist.ingest.limits import MOST_ARCHIVE_ENTRIES, MOST_BYTES, check_limit

_ENTRY_SIGNATURE = b"PK\x01\x02"
_IS_ENCRYPTED = 0x1


def damaged(detail: object) -> CastlistError:
    return CastlistError(f"it is damaged ({detail}). Download or export it again.")


class Archive:
    def __init__(self, data: bytes) -> None:
        # Counted before opening, which builds an object for every entry.
        check_limit(data.count(_ENTRY_SIGNATURE), MOST_ARCHIVE_ENTRIES, "files in an archive")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise damaged("not a whole zip archive") from error
        members = self._zip.infolist()
        check_limit(sum(member.file_size for member in members), MOST_BYTES, "bytes unpacked")
        if any(member.flag_bits & _IS_ENCRYPTED for member in members):
            raise CastlistError("it is locked with a password. Save a copy without one.")
        # The only methods that either format allows, and the only ones that unpack in bounded steps.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise damaged("compressed by an unusual method")
        self.names = frozenset(self._zip.namelist())

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise damaged(f"{name!r} is missing")
        try:
            with self._zip.open(name) as member:
                # Given a size, zipfile unpacks no more than that, whatever the stream really holds.
                return member.read(self._zip.getinfo(name).file_size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            raise damaged(f"{name!r} does not unpack") from error

    def xml(self, name: str) -> etree._Element:
        """A member parsed with no DTD and no entities, so that it cannot point at another file."""
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise _bad_xml(error) from error


def resolve(base: str, link: str) -> str:
    """A link in the member `base` as a name inside the archive. One that leads outside it matches no member."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(link)))


def _bad_xml(error: etree.XMLSyntaxError) -> CastlistError:
    if "depth" in str(error):
        return CastlistError("it is past the limit of 256 levels of nesting. Save the story alone as plain text.")
    return damaged("its XML is not well formed")
