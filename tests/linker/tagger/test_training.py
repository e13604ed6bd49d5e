import json
import shutil
import subprocess
import sys
from itertools import permutations

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModel
from typer.testing import CliRunner

import conceptary
from conceptary import Document, InputError, ModelError, Progress, TrainingSettings
from conceptary.cli import make_app
from linker.pipeline import LiveLinker
from linker.tagger.engine import Engine
from linker.tagger.training import load_encoder, train
from tests.linker.test_evaluation import pubtator

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)]
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TEXT = "Wear a mask against influenza: the spike of the virus binds a cell."


class Notes(Progress):
    def __init__(self, dies_at=None):
        self.notes, self._dies_at = [], dies_at

    def note(self, message):
        self.notes.append(message)

    def advance(self, fraction):
        if self._dies_at and self.notes and fraction > self._dies_at:
            raise KeyboardInterrupt


@pytest.fixture
def copy(starter_kb, tmp_path):
    return shutil.copytree(starter_kb, tmp_path / "kb")


@pytest.fixture(scope="module")
def trained(starter_kb, tiny_encoder, tmp_path_factory):
    path = shutil.copytree(starter_kb, tmp_path_factory.mktemp("trained") / "kb")
    conceptary.open(path).train(tiny_encoder, epochs=1, device="cpu", force=True)
    return path


def methods(kb, text=TEXT, **options):
    return {m.text: m.method for m in kb.link(text, min_score=0.1, **options).mentions}


def model_folder(path):
    return next(path.glob("models/tagger-*"))


@pytest.mark.parametrize("device", DEVICES)
def test_ambiguous_names_go_to_the_tagger_and_plain_ones_do_not(copy, tiny_encoder, device):
    kb, notes = conceptary.open(copy), Notes()
    report = kb.train(tiny_encoder, epochs=2, device=device, force=True, progress=notes)
    assert set(report.held_out) == {"ranker", "new tagger"}
    assert any("Training will take" in note for note in notes.notes)
    assert kb.link(TEXT, device=device).model == report.model
    assert {"influenza": "majority", "mask": "tagger"}.items() <= methods(kb, device=device).items()
    assert "tagger" not in methods(kb, fast=True).values()


def test_a_repeated_name_is_read_once_and_its_verdict_goes_for_the_rest(trained, monkeypatch):
    kb, windows, read = conceptary.open(trained), [], Engine.read
    monkeypatch.setattr(Engine, "read", lambda engine, texts: windows.extend(texts) or read(engine, texts))
    sentence = "Then wear a mask."
    documents = [" ".join([sentence] * 3), sentence]
    repeated, _ = (one.mentions for one in kb.link(documents, min_score=0.01, workers=1))
    assert windows == [sentence, sentence]
    assert [(mention.text, mention.method) for mention in repeated] == [("mask", "tagger")] * 3


@pytest.mark.parametrize(
    ("options", "is_labelled", "kept"),
    [({}, False, 4), ({"layers": 8}, False, 8), ({"architecture": "tokens"}, False, 8), ({}, True, 8)],
)
def test_a_deep_encoder_is_cut_short_on_a_cpu_unless_its_depth_may_matter(
    starter, tiny_encoder, tmp_path, options, is_labelled, kept
):
    deep = shutil.copytree(tiny_encoder, tmp_path / "deep")
    AutoModel.from_config(AutoConfig.from_pretrained(deep, num_hidden_layers=8)).save_pretrained(deep)
    lessons = starter._school(Progress()).lessons(20_000)
    lessons.terms.repeats[0] += is_labelled
    settings, notes = TrainingSettings(encoder=str(deep), device="cpu", **options), Notes()
    trained = train(load_encoder(settings, notes), lessons, settings, 0.01, tmp_path / "scratch", notes)
    assert trained.tagger.encoder.depth == kept
    assert any("--layers 8 keeps all" in note for note in notes.notes) == (kept == 4)


def test_text_of_any_length_or_kind_is_read(trained):
    kb = conceptary.open(trained)
    text = "\u200b 😷 " + "§" * 2000 + " and so on " * 300 + "a mask"
    assert kb.link(text, min_score=0.05).mentions[-1].end == len(text)
    assert kb.link("").mentions == []
    assert [m.text for m in kb.link(Document("a \u200b mask", spans=[(2, 3), (4, 8)])).mentions] == [
        "\u200b",
        "mask",
    ]


def test_the_tagger_agrees_with_itself_in_any_batch(trained):
    kb = conceptary.open(trained)
    texts = [kb.show(title).text for title in ("Virus", "Mask", "Cold", "Influenza")]

    def spans(linked):
        return [(m.start, m.end, m.concept.id) for m in linked.mentions]

    assert [*map(spans, kb.link(texts))] == [spans(kb.link(text)) for text in texts]


def test_a_concept_that_is_added_later_is_linked_by_the_same_tagger(trained, tmp_path):
    path = shutil.copytree(trained, tmp_path / "kb")
    (tmp_path / "new.tsv").write_text("id\tname\tsynonyms\nnew:1\tZorbalitis\tzorb\nnew:2\tZorb ball\tzorb\n")
    kb = conceptary.build(path, vocabularies=[tmp_path / "new.tsv"])
    assert methods(kb, "A zorb.") == {"zorb": "tagger"}


def test_a_killed_training_resumes(copy, tiny_encoder):
    kb = conceptary.open(copy)
    with pytest.raises(KeyboardInterrupt):
        kb.train(tiny_encoder, epochs=2, progress=Notes(dies_at=0.6))
    assert kb.link(TEXT).model == "ranker"
    notes = Notes()
    report = kb.train(tiny_encoder, epochs=2, force=True, progress=notes)
    assert notes.notes[0].startswith("Resuming at step")
    assert report.epochs == 2


def test_the_time_limit_ends_a_training_before_its_epochs_do(copy, tiny_encoder):
    assert conceptary.open(copy).train(tiny_encoder, minutes=0.001, epochs=100_000).epochs < 1000


def test_a_worse_model_does_not_become_active(trained, copy, tmp_path):
    worse = shutil.copytree(model_folder(trained), tmp_path / "worse")
    weights = load_file(worse / "head.safetensors")
    weights["mention.bias"] -= 50
    save_file(weights, worse / "head.safetensors")
    kb = conceptary.open(copy)
    report = kb.import_model(worse)
    assert (report.activated, report.model, kb.link(TEXT).model) == (False, "ranker", "ranker")
    assert report.held_out["new tagger"].f1 < report.held_out["ranker"].f1


def test_training_elsewhere(copy, tiny_encoder, tmp_path):
    data, model = tmp_path / "lessons.npz", tmp_path / "model"

    def train(*arguments):
        return CliRunner().invoke(make_app(), ["train", *map(str, arguments)], catch_exceptions=False).stdout

    train(copy, "--export", data)
    train("--data", data, "--output", model, "--encoder", tiny_encoder, "--epochs", 1)
    assert json.loads(train(copy, "--import", model, "--force"))["activated"]
    assert methods(conceptary.open(copy))["mask"] == "tagger"
    assert {path.suffix for path in model.rglob("*") if path.is_file()} <= {".json", ".safetensors", ".txt"}
    with pytest.raises(InputError, match="exists"):
        train(copy, "--export", data)
    data.write_bytes(data.read_bytes()[:500])
    with pytest.raises(InputError, match="no whole training data"):
        train("--data", data, "--output", tmp_path / "other", "--encoder", tiny_encoder)


def test_the_published_architecture_can_be_served(copy, tiny_encoder):
    kb = conceptary.open(copy)
    kb.train(tiny_encoder, architecture="tokens", epochs=12, learning_rate=0.01, force=True)
    found = kb.link(kb.show("Virus").text + kb.show("Cell (biology)").text, min_score=0).mentions
    assert {"majority", "tagger"} <= {mention.method for mention in found}
    assert "ranker" not in {mention.method for mention in found}


def test_the_tagger_finds_unlisted_names_and_the_index_resolves_them(tiny_encoder, tmp_path):
    organs = ["liver", "kidney", "brain", "heart", "lung", "skin", "bone", "blood", "nerve", "muscle"]
    rows = [f"MESH:D00000{n}\t{organ} inflammation disease" for n, organ in enumerate(organs)]
    (tmp_path / "terms.tsv").write_text("\n".join(["id\tname", *rows]))
    kb = conceptary.build(tmp_path / "kb", vocabularies=[tmp_path / "terms.tsv"])
    kinds = ["".join(letters) for letters in permutations("qxzj", 3)]
    names = [
        (f"{organ} inflammation disease {kind}", n)
        for n, organ in enumerate(organs)
        for kind in (f"{kinds[n]}{other}{other}" for other in kinds[:12])
    ]
    documents = [(f"We saw {name} in it.", [(name, "Disease", f"D00000{n}")]) for name, n in names]
    kb.train(tiny_encoder, labelled=[pubtator(tmp_path / "train.pubtator", documents)], epochs=6, force=True)
    [mention] = kb.link("We saw heart inflammation disease qxzjzxjqz in it.").mentions
    assert (mention.text, mention.concept.title) == (
        "heart inflammation disease qxzjzxjqz",
        "heart inflammation disease",
    )


def test_a_damaged_model_is_named_and_fast_linking_goes_on(trained, tmp_path):
    path = shutil.copytree(trained, tmp_path / "kb")
    (model_folder(path) / "head.safetensors").write_bytes(b"junk")
    kb = conceptary.open(path)
    with pytest.raises(ModelError, match="no whole tagger"):
        kb.link(TEXT)
    assert methods(kb, fast=True)["influenza"] == "majority"


def test_fast_linking_imports_no_torch(trained):
    script = "import sys, conceptary; conceptary.open(sys.argv[1]).link('mask', fast=True)"
    script += "; print('torch' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", script, trained], capture_output=True, text=True).stdout
        == "False\n"
    )


@pytest.mark.parametrize("device", [pytest.param("cpu", marks=pytest.mark.servers), DEVICES[1]])
def test_a_pretrained_encoder_learns_and_half_precision_keeps_its_answers(copy, device):
    kb, notes = conceptary.open(copy), Notes()
    kb.train(MINILM, epochs=2, device=device, force=True, progress=notes)
    losses = [float(note.split()[4].rstrip(",")) for note in notes.notes if "held-out loss" in note]
    assert losses[-1] < losses[0]

    linker = LiveLinker(kb._live, device).current()
    half = linker._tagger.engine
    full = Engine(type(half.tagger).load(model_folder(copy)), torch.device("cpu"), torch.float32)
    windows = kb.show("COVID-19").text.split(". ")
    ours, exact = (engine.read(windows)._pieces.cpu() for engine in (half, full))
    assert (ours - exact).abs().mean() < 0.02
