#!/usr/bin/env python3
"""Usage: seeds.py FOLDER

Cuts the fixtures and the built-in rules into small seeds, in FOLDER/TARGET, and writes a
dictionary for each target, FOLDER/TARGET.dict.
"""

from __future__ import annotations

import hashlib
import lzma
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PIECE_LINES = 40
PIECES_PER_LOG = 4

Sections = dict[str, str]


def log_pieces(log: bytes, lines_each: int) -> list[bytes]:
    """A few runs of lines, spread over the log."""
    lines = log.splitlines(keepends=True)
    starts = range(0, len(lines), lines_each)
    step = len(starts) // PIECES_PER_LOG + 1
    return [b"".join(lines[at : at + lines_each])[:8192] for at in starts[::step]]


def sections(text: str) -> Sections:
    """The text below each top-level key, without comments."""
    parts = re.split(r"(?m)^(\w+):.*\n", re.sub(r"(?m)^ {0,4}#.*\n", "", text))
    return dict(zip(parts[1::2], parts[2::2]))


def entries(section: str) -> list[str]:
    """The items of a list, or the pairs of a map."""
    return re.findall(r"(?m)^  \S.*\n(?:   .*\n|\n)*", section)


def test_logs(entry: str) -> bytes:
    """The logs that fire a rule, which reach messages that no fixture has."""
    blocks = re.findall(r"(?m)^( +)- fires: \|.*\n((?:\1   .*\n)+)", entry)
    lines = re.findall(r"(?m)fires: ['\"](.*)['\"]$", entry)
    return "".join(
        [textwrap.dedent(block) for _, block in blocks] + [line + "\n" for line in lines]
    ).encode()


def provides(section: str, entry: str) -> list[str]:
    """Patterns for the ways in which other entries refer to this one."""
    found = [rf"\*{name}\b" for name in re.findall(r"[:-] &([\w-]+)", entry)]
    name = re.match(r"  (?:- \{?name: )?([\w.-]+)", entry)
    if name and section == "define":
        found.append(re.escape("{{" + name[1] + "}}"))
    elif name and section in ("events", "codes", "kinds", "transports"):
        found.append(rf"(?:event:.*|\||kind: |transport: )(?<![\w.-]){re.escape(name[1])}(?![\w-])")
    return found


def rule_pieces(file: Sections) -> Iterator[bytes]:
    """A file for each entry, with the entries of the same file that it refers to."""
    parts = [(key, entry) for key, text in file.items() for entry in entries(text)]
    offers = ["|".join(provides(*part)) for part in parts]
    patterns = {index: re.compile(offer) for index, offer in enumerate(offers) if offer}
    needs = [{i for i, offer in patterns.items() if offer.search(entry)} for _, entry in parts]
    defaults = {index for index, (key, _) in enumerate(parts) if key == "defaults"}
    for index, (key, _) in enumerate(parts):
        if key in ("define", "defaults"):
            continue
        chosen = {index} | defaults
        while more := set().union(*(needs[i] for i in chosen)) - chosen:
            chosen |= more
        piece: Sections = {}
        for section, entry in (parts[i] for i in sorted(chosen)):
            piece[section] = piece.get(section, "") + entry
        yield ("format: 1\n" + "".join(f"{key}:\n{text}" for key, text in piece.items())).encode()


def write(folder: Path, target: str, seeds: Iterable[bytes], words: Iterable[str]) -> None:
    shutil.rmtree(folder / target, ignore_errors=True)
    (folder / target).mkdir(parents=True)
    kept = [path.read_bytes() for path in HERE.glob(f"inputs/{target}/*")]
    for seed in filter(None, [*seeds, *kept]):
        (folder / target / hashlib.sha256(seed).hexdigest()[:16]).write_bytes(seed)
    quoted = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(set(words)))
    (folder / f"{target}.dict").write_text(
        (HERE / ("yaml.dict" if target == "rules" else "log.dict")).read_text()
        + "".join(f'"{word}"\n' for word in quoted)
    )


def main(folder: Path) -> None:
    fixtures = sorted((ROOT / "tests/fixtures").rglob("*"))
    others = (".json", ".md", ".yaml")
    logs = [path.read_bytes() for path in fixtures if path.is_file() and path.suffix not in others]
    forms = [lzma.decompress(path.read_bytes()) for path in fixtures if path.name.endswith(".log.xz")]
    texts = [path.read_text("utf-8") for path in sorted((ROOT / "rules").rglob("*.yaml"))]
    files = [sections(text) for text in texts]
    cases = [test_logs(entry) for file in files for entry in entries(file.get("rules", ""))]
    patterns = "\n".join(re.findall(r"match: .*", "".join(texts)))
    keys = re.findall(r"(?m)(?:^ *(?:- )?|[{,] ?)([a-z_]{2,20}: )", "".join(texts))

    # Only the longer pieces are skimmed.
    write(
        folder,
        "lines",
        [piece for log in logs for piece in log_pieces(log, 6)]
        + [piece for log in forms for piece in log_pieces(log, 14)],
        [],
    )
    write(
        folder,
        "rebuild",
        [piece for log in logs for piece in log_pieces(log, PIECE_LINES)] + cases,
        re.findall(r"(?<![\\<{\w])[A-Za-z][\w :]{6,40}", patterns),
    )
    write(folder, "rules", (piece for file in files for piece in rule_pieces(file)), keys)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
