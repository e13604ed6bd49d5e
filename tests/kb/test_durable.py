import pytest

from kb.durable import clear_drafts, replacing


def test_readers_see_the_old_file_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with replacing(path) as draft:
        draft.write_text("new")
        assert path.read_text() == "old"
    assert path.read_text() == "new"
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")

    def write_half():
        with replacing(path) as draft:
            draft.write_text("ne")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_appears_whole_or_not_at_all(tmp_path):
    def write(name):
        with replacing(tmp_path / "folder") as draft:
            draft.mkdir()
            (draft / name).touch()

    (tmp_path / "folder").mkdir()
    write("first")
    with pytest.raises(OSError, match="not empty"):
        write("second")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["first", "folder"]


def test_only_the_drafts_of_the_named_file_are_cleared(tmp_path):
    others = [".draft-0123abcd-my-a[1].csv", ".draft-0123abcd-a1.csv", "a[1].csv"]
    for name in [*others, ".draft-0123abcd-a[1].csv"]:
        (tmp_path / name).touch()
    clear_drafts(tmp_path, "a[1].csv")
    assert {path.name for path in tmp_path.iterdir()} == {*others}
