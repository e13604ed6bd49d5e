import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import conceptary
from conceptary import EngineError

# Root may write anywhere, so it turns into another user once the first search has imported all it needs.
AS_A_READER = """
import os, sys, conceptary
expected = conceptary.open(sys.argv[1]).search("virus", facets=True)
if os.geteuid() == 0:
    os.setuid(65534)
assert conceptary.open(sys.argv[2]).search("virus", facets=True) == expected
"""


def test_a_read_only_copy_can_be_searched_by_another_user(starter_kb):
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        copy = shutil.copytree(starter_kb, Path(scratch, "kb"))
        for path in copy.rglob("*"):
            path.chmod(path.stat().st_mode & ~0o222)
        subprocess.run([sys.executable, "-c", AS_A_READER, starter_kb, copy], check=True)


@pytest.mark.parametrize("lost", ["index", "index/meta.json", "index/*.term"])
def test_a_damaged_index_says_to_build_again(starter_kb, tmp_path, lost):
    copy = shutil.copytree(starter_kb, tmp_path / "kb")
    [path] = copy.glob(f"generations/*/{lost}")
    path.rename(tmp_path / "lost")
    with pytest.raises(EngineError, match=r"^Cannot open the search index .* Run `conceptary reindex`\.$"):
        conceptary.open(copy).search("virus")
