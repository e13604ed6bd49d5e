import random

import pytest

import conceptary
from kb.compression import compressing, decompressing

SUFFIXES = [".gz", ".bz2", ".xz", ".zst"]
ENTRIES = {
    "terms.csv": "id,name\nt{0},Term {0}\n",
    "terms.obo": "[Term]\nid: T:{0}\nname: Term {0}\n",
    "terms.nt": '<urn:t:{0}> <http://www.w3.org/2000/01/rdf-schema#label> "Term {0}" .\n',
}


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".GZ"])
def test_a_suffix_compresses_in_any_letter_case(tmp_path, suffix):
    path, content = tmp_path / f"a.txt{suffix}", b"Flu. " * 1000
    with compressing(path) as stream:
        stream.write(content)
    assert path.stat().st_size < 200
    with decompressing(path) as stream:
        assert stream.read() == content


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", ENTRIES)
def test_a_damaged_vocabulary_says_so(tmp_path, name, suffix):
    path = tmp_path / (name + suffix)
    with compressing(path) as stream:
        stream.write("".join(map(ENTRIES[name].format, range(500))).encode())
    content = path.read_bytes()
    path.write_bytes(content[:40] + random.Random(0).randbytes(60) + content[100:])
    with pytest.raises(conceptary.InputError, match="download it again"):
        conceptary.build(tmp_path / "kb", vocabularies=[path])
