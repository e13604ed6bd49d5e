"""Each of a knowledge base's files, lost or spoilt in turn."""

import pytest

import conceptary

DAMAGES = {
    "lost": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4]),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
}


def answers(path):
    kb = conceptary.open(path)
    mentions = kb.link("Influenza brings a fever and a cough.", min_score=0.01, device="cpu").mentions
    return mentions, kb.search('"sign of" influenza').hits


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("pattern", ["generations/*/linker/**/*", "generations/*/index/*", "models/*/**/*"])
def test_a_damaged_file_gets_a_clear_error_or_changes_no_answer(trained, kb, pattern, damage):
    folder = trained if pattern.startswith("models") else kb
    right, complaints = answers(folder), []
    for path in [path for path in sorted(folder.glob(pattern)) if path.is_file()]:
        whole = path.read_bytes()
        DAMAGES[damage](path)
        try:
            assert answers(folder) == right, path
        except conceptary.ConceptaryError as error:
            complaints.append(str(error))
        path.write_bytes(whole)
    assert complaints
    assert [line for line in complaints if "\n" in line or not ("again" in line or "reindex" in line)] == []
