"""Reads the files that a request brings, in any format that the command line reads."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from typing import NamedTuple, TypeVar

from flask import request

from linker.coreference.entities import Entry
from linker.coreference.reading import entries_in
from linker.document import Document
from linker.readers import read_upload
from linker.readers.records import BadRecord, ReadOptions
from linker.readers.source import Source
from web.limits import LIMITS
from web.problems import RequestError, blaming

Read = TypeVar("Read")


class Uploads(NamedTuple):
    files: list[tuple[str, bytes]]
    field: str = "file"
    format: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.files]

    def documents(self) -> list[Document]:
        options = ReadOptions(format=self.format)
        documents = (
            document
            for name, data in self.files
            for document in read_upload(name, data, options, max_bytes=self._room_for(data))
        )
        return self._just_past(LIMITS.batch_documents, documents)

    def entries(self, most: int) -> list[Entry]:
        """Documents and entity documents, for coreference."""
        return self._just_past(most, self._entries())

    def _entries(self) -> Iterator[Entry]:
        for name, data in self.files:
            options = ReadOptions(format=self.format)
            for entry in entries_in(Source(name, BytesIO(data), options, max_bytes=self._room_for(data))):
                if isinstance(entry, BadRecord):
                    raise RequestError(str(entry), self.field)
                yield entry

    def _room_for(self, data: bytes) -> int:
        """Together the files may unpack to what one body may hold."""
        spare = LIMITS.body_bytes - sum(len(other) for _, other in self.files)
        return len(data) + spare // len(self.files)

    def _just_past(self, most: int, items: Iterable[Read]) -> list[Read]:
        """One more than the limit is enough to be refused."""
        with blaming(self.field):
            read = list(islice(items, most + 1))
        if not read:
            raise RequestError("There is no text in what was sent. Send a file that has some.", self.field)
        return read


def in_form() -> Uploads:
    return Uploads([(file.filename, file.read()) for file in request.files.getlist("file") if file.filename])


def in_body(other_media: str) -> Uploads:
    """Of a body that is none of `other_media`, which the caller reads itself."""
    match request.mimetype:
        case "application/x-ndjson" | "application/jsonl":
            return Uploads([("body", request.get_data())], "body", "jsonl")
        case "multipart/form-data":
            if stray := next(iter(request.form), None):
                detail = f"Send {stray} in the query string, or as a part named file that has a file name."
                raise RequestError(detail, stray)
            return in_form()
    detail = f"Send Content-Type: {other_media}, application/x-ndjson or multipart/form-data."
    raise RequestError(detail, "Content-Type", 415)
