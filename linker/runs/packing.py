"""Compresses the chunks that wait on disk, so that a run needs little more room than its output."""

from io import BytesIO


def packed(chunk: bytes) -> bytes:
    from xopen import xopen

    buffer = BytesIO()
    with xopen(buffer, "wb", compresslevel=1, threads=0, format="zst") as stream:
        stream.write(chunk)
    return buffer.getvalue()


def unpacked(content: bytes) -> bytes:
    from xopen import xopen

    with xopen(BytesIO(content), "rb", threads=0) as stream:
        return stream.read()
