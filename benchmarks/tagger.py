"""Times `link` with a BERT-base tagger beside the transformers token-classification pipeline.

    python -m benchmarks.tagger --data DIR --kb KB [--device D] [--encoder NAME | --random-bert]

Both get the same encoder and an untrained head that tags nothing. Ours is put into a copy of KB, where it
rescores the doubtful names with random weights. --random-bert needs no network.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import torch
import transformers
from tokenizers import BertWordPieceTokenizer
from torch.profiler import ProfilerActivity, profile

import conceptary
from benchmarks import inputs
from benchmarks.options import parser_for
from benchmarks.tables import header, note, row
from kb.folder import KBFolder
from linker.models import Models
from linker.sentences import sentence_ranges
from linker.tagger.devices import choose_device, reading_precision, reads_in_int8
from linker.tagger.encoder import Encoder
from linker.tagger.model import Tagger
from linker.tagger.settings import BERT, LAYERS_ON_A_CPU, Architecture

_PIECES_OF_BERT = 28_996
_SURELY_OUTSIDE = 20.0
# Abstracts to warm up and to choose the pipeline's batches on, and abstracts to time.
_ABSTRACTS = {"cpu": (4, 100), "gpu": (200, 2000), "quick": (1, 2)}
_BATCH_SIZES = {
    "cpu": {"sentences": (1, 4, 16), "abstracts": (1, 4)},
    "gpu": {"sentences": (16, 64, 256), "abstracts": (8, 32, 128)},
    "quick": {"sentences": (4,), "abstracts": (1,)},
}

Work = Callable[[list[str]], Iterable[object]]


def _random_bert(folder: Path, texts: list[str]) -> str:
    """As large as bert-base-cased, with word pieces learnt from `texts`."""
    folder.mkdir()
    pieces = BertWordPieceTokenizer(lowercase=False)
    pieces.train_from_iterator(texts, _PIECES_OF_BERT, show_progress=False)
    transformers.BertTokenizer(pieces.get_vocab(), do_lower_case=False).save_pretrained(folder)
    transformers.BertModel(transformers.BertConfig(vocab_size=_PIECES_OF_BERT)).save_pretrained(folder)
    return str(folder)


def _activate_tagger(kb: Path, name: str, layers: int | None) -> None:
    encoder = Encoder.pretrained(name)
    encoder.keep_layers(layers or encoder.depth)
    tagger = Tagger(encoder, Architecture.CANDIDATES, name)
    # A new head leaves every score as it was, and then batches could not fail to agree.
    tagger.head.fit[-1].reset_parameters()
    tagger.head.mention.reset_parameters()
    with inputs.scratch() as folder:
        tagger.save(folder)
        Models(KBFolder(kb).models).activate(folder)


def _pipeline(encoder: str, device: torch.device) -> transformers.Pipeline:
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        encoder,
        id2label={0: "O", 1: "B-NAME", 2: "I-NAME"},
        dtype=torch.float32 if device.type == "cpu" else torch.float16,
    )
    model.classifier.bias.data[0] = _SURELY_OUTSIDE
    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder, model_max_length=512)
    return transformers.pipeline(
        "token-classification", model, tokenizer=tokenizer, device=device, aggregation_strategy="simple"
    )


def _tag(pipeline: transformers.Pipeline, unit: str, batch_size: int, texts: list[str]) -> Iterable[object]:
    if unit == "sentences":
        texts = [text[start:end] for text in texts for start, end in sentence_ranges(text)]
    return pipeline(texts, batch_size=batch_size, stride=0)


def _seconds(work: Work, texts: list[str]) -> float:
    started = time.perf_counter()
    deque(work(texts), maxlen=0)
    return time.perf_counter() - started


def _busy(work: Work, texts: list[str], device: torch.device) -> str:
    """The time of all kernels and copies, as a share of a run of its own."""
    if device.type != "cuda":
        return ""
    with profile(activities=[ProfilerActivity.CUDA]) as profiler:
        seconds = _seconds(work, texts)
    on_gpu = (event for event in profiler.events() if event.device_type == torch.autograd.DeviceType.CUDA)
    return f"{sum(event.time_range.elapsed_us() for event in on_gpu) / 1e6 / seconds:.0%}"


def _agreement(name: str, kb: conceptary.KnowledgeBase, texts: list[str], device: str) -> None:
    together, singly = (
        {(n, m.start, m.end, m.concept.id) for n, one in enumerate(linked) for m in one.mentions}
        for linked in (kb.link(texts, device=device, workers=1), (kb.link(t, device=device) for t in texts))
    )
    row(name, f"{len(together | singly):,}", f"{len(together & singly) / len(together | singly):.2%}")


def main() -> None:
    parser = parser_for(__doc__, quick=True)
    parser.add_argument("--device", default="auto")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--encoder", default=BERT)
    choice.add_argument("--random-bert", action="store_true")
    options = parser.parse_args()
    device, abstracts = choose_device(options.device), inputs.abstracts(options.data)
    kind = "quick" if options.quick else "cpu" if device.type == "cpu" else "gpu"
    few, many = _ABSTRACTS[kind]
    trial, texts = abstracts[:few], abstracts[few : few + many]
    torch.manual_seed(1)

    with inputs.copy_of(options.kb) as copy:
        encoder = _random_bert(copy.with_name("bert"), abstracts) if options.random_bert else options.encoder
        pipeline = _pipeline(encoder, device)
        ways = {
            f"batches of {size} {unit}": partial(_tag, pipeline, unit, size)
            for unit, sizes in _BATCH_SIZES[kind].items()
            for size in sizes
        }
        pipeline(inputs.SENTENCE)
        best = min(ways, key=lambda way: _seconds(ways[way], trial))
        where = torch.cuda.get_device_name(device) if device.type == "cuda" else device
        source = "A random BERT-base" if options.random_bert else encoder
        note(
            f"{source} with untrained heads, on {where} with {torch.get_num_threads()} threads: "
            f"{len(texts):,} abstracts, {inputs.words_in(texts):,} words."
        )
        header("system", "words/s", "against the pipeline", "GPU busy")
        rates = []

        def timed(name: str, work: Work) -> None:
            rates.append(rate := inputs.words_in(texts) / _seconds(work, texts))
            cells = f"{rate:,.0f}", f"{rate / rates[0]:.1f}×", _busy(work, texts, device)
            row(name.replace("torch.", ""), *cells)

        timed(f"the pipeline, {pipeline.model.dtype}, {best}, the best of {len(ways)} ways", ways[best])
        is_int8 = reads_in_int8(device, pipeline.model.config.hidden_size)
        precision = "int8" if is_int8 else reading_precision(device)
        depths = {"all layers": None}
        if device.type == "cpu":
            depths[f"{LAYERS_ON_A_CPU} layers, as `train` keeps on a CPU"] = LAYERS_ON_A_CPU
        for name, layers in depths.items():
            _activate_tagger(copy, encoder, layers)
            kb = conceptary.open(copy)
            ours = partial(kb.link, device=options.device, workers=1)
            _seconds(ours, trial)
            timed(f"Conceptary's `link`, {precision}, {name}", ours)
            timed("the same again, now that it has encoded the concepts of these texts", ours)
        header("in batches and one by one", "mentions", "same span and concept")
        _agreement("the last of those", kb, texts, options.device)
    if Models(KBFolder(options.kb).models).active():
        _agreement("the knowledge base's trained tagger", conceptary.open(options.kb), texts, options.device)


if __name__ == "__main__":
    main()
