"""How many gold noun subjects and objects get the right role, on web text and on news.

Run as ``python -m experiments.role_accuracy [--parser NAME] [--language es]``
with ``SYMSS_DATA_DIR`` set.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import click
import pandas as pd
from nltk import Tree

from symss_opt.syntax import Analysis, analyse, load_parser

# Passives are turned round. The subject of a copula is a subject; its predicate is not scored.
_UD_ROLES = {
    "nsubj": "subject",
    "nsubj:outer": "subject",
    "obl:agent": "subject",
    "nsubj:pass": "object",
    "obj": "object",
    "iobj": "object",
}
# The rules were developed on every other ud-ewt document and on the first news sentences.
_NEWS_DEVELOPMENT = 500
_PASSIVE_AUXILIARIES = {"am", "is", "are", "was", "were", "be", "been", "being", "get", "got"}


class Sentence(NamedTuple):
    """A text with its gold words, and for each argument its role and where its head may be."""

    text: str
    words: list[str]
    arguments: list[tuple[str, list[int]]]


def read_ewt(path: Path) -> list[list[Sentence]]:
    """Read the documents of a CoNLL-U file."""
    documents = path.read_text(encoding="utf-8").split("# newdoc")[1:]
    return [[_ud_sentence(block) for block in text.strip().split("\n\n")] for text in documents]


def read_gsd(path: Path) -> list[Sentence]:
    """Read the sentences of a CoNLL-U file that has no documents."""
    return list(map(_ud_sentence, path.read_text(encoding="utf-8").strip().split("\n\n")))


def _ud_sentence(block: str) -> Sentence:
    rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
    arguments = []
    for i, (number, _, _, pos, _, _, _, relation, *_) in enumerate(rows):
        if pos in ("NOUN", "PROPN") and relation in _UD_ROLES:
            # Universal Dependencies head a name by its first word, and spaCy by its last.
            name = [j for j, row in enumerate(rows) if row[6:8] == [number, "flat"]]
            arguments.append((_UD_ROLES[relation], [i, *name]))
    text = block.partition("# text = ")[2].partition("\n")[0]
    return Sentence(text, [row[1] for row in rows], arguments)


def read_treebank(path: Path) -> list[Sentence]:
    """Read bracketed trees; the text is given to the parser as the treebank tokenises it."""
    sentences = []
    for tree in Tree.fromstring(f"(FILE {path.read_text(encoding='utf-8')})"):
        leaves = list(tree.subtrees(lambda t: t.height() == 2 and t.label() != "-NONE-"))
        position = {id(leaf): i for i, leaf in enumerate(leaves)}
        arguments = [
            (role, [position[id(noun)]])
            for role, phrase in _treebank_arguments(tree)
            if (noun := _head_noun(phrase))
        ]
        words = [leaf[0] for leaf in leaves]
        sentences.append(Sentence(" ".join(words), words, arguments))
    return sentences


def _treebank_arguments(tree: Tree) -> Iterator[tuple[str, Tree]]:
    # As in Universal Dependencies, "him" is the object of "allow him to go".
    raised = {
        id(clause)
        for phrase in tree.subtrees(lambda t: t.label() == "VP")
        for clause in phrase
        if clause.label() == "S"
    }
    for node in tree.subtrees(lambda t: t.height() > 2):
        verbs = [child for child in node if child.label() == "VP"]
        for child in node:
            if "-SBJ" in child.label() and verbs:
                is_raised = id(node) in raised and verbs[0][0].label() in ("TO", "VB", "VBG", "VBN")
                yield "object" if is_raised or _is_passive(verbs[0]) else "subject", child
            elif "-LGS" in child.label():
                yield "subject", child
            elif node.label() == "VP" and child.label() == "NP":
                yield "object", child


def _is_passive(phrase: Tree) -> bool:
    """Look for a participle under a form of "be" or "get"."""
    while inner := [child for child in phrase if child.label() == "VP"]:
        words = {child[0].lower() for child in phrase if child.height() == 2}
        phrase = inner[0]
        if words & _PASSIVE_AUXILIARIES and any(child.label() == "VBN" for child in phrase):
            return True
    return False


def _head_noun(phrase: Tree) -> Tree | None:
    while phrase[0].label().startswith("NP") and phrase[0][-1].label() != "POS":
        phrase = phrase[0]
    labels = [child.label() for child in phrase]
    # The treebank does not bracket "cats and dogs" or "cat and dog food", so neither is scored.
    return phrase[-1] if labels[-1].startswith("NN") and "CC" not in labels else None


def outcomes(sentence: Sentence, analysis: Analysis) -> Iterator[str]:
    """Say of each gold argument whether its role is right, swapped or missed."""
    matcher = SequenceMatcher(None, sentence.words, [t.text for t in analysis.tokens], False)
    token_of = {}
    for _, start, stop, first, last in matcher.get_opcodes():
        # Where the two split words differently, the last piece stands for the whole.
        token_of |= {i: max(last - stop + i, first) for i in range(start, stop)}
    roles = {word.token: word.role for word in analysis.words if word.is_head}
    for role, places in sentence.arguments:
        found = {roles.get(token_of[i]) for i in places}
        swapped = found & {"subject", "object"}
        yield "right" if role in found else "swapped" if swapped else "missed"


def measure(
    sentences: list[Sentence], parser: str = "spacy", language: str = "en"
) -> dict[str, float]:
    """Count the arguments, and give the percentage of each outcome."""
    parses = load_parser(parser, language).parse([sentence.text for sentence in sentences])
    counts = Counter(
        outcome
        for sentence, tokens in zip(sentences, parses, strict=True)
        for outcome in outcomes(sentence, analyse(tokens, language))
    )
    shares = {name: 100 * counts[name] / counts.total() for name in ("right", "swapped", "missed")}
    return {"arguments": counts.total(), **shares}


def english_sets(data: Path) -> dict[str, list[Sentence]]:
    """Read web text and news."""
    documents = read_ewt(data / "ud-ewt" / "en_ewt-ud-dev.conllu")
    news = read_treebank(data / "ptb-sample" / "wsj-sample.mrg")
    return {
        "ud-ewt, development half": [s for document in documents[::2] for s in document],
        "ud-ewt, held-out half": [s for document in documents[1::2] for s in document],
        "ud-ewt, whole": [s for document in documents for s in document],
        "ptb-sample (news), held out": news[_NEWS_DEVELOPMENT:],
    }


def spanish_sets(data: Path) -> dict[str, list[Sentence]]:
    """Read UD GSD, on every other sentence of which the rules were developed."""
    sentences = read_gsd(data / "ud-es-gsd" / "es_gsd-ud-dev.conllu")
    return {
        "ud-es-gsd, development half": sentences[::2],
        "ud-es-gsd, held-out half": sentences[1::2],
    }


SETS = {"en": english_sets, "es": spanish_sets}


@click.command(help=__doc__)
@click.option("--parser", default="spacy", show_default=True)
@click.option("--language", type=click.Choice(list(SETS)), default="en", show_default=True)
def main(parser: str, language: str) -> None:
    """Print the table, and write it to results/role_accuracy.csv."""
    if "SYMSS_DATA_DIR" not in os.environ:
        raise click.ClickException("Set SYMSS_DATA_DIR to the folder that holds the treebanks.")
    sets = SETS[language](Path(os.environ["SYMSS_DATA_DIR"]))
    rows = {name: measure(sentences, parser, language) for name, sentences in sets.items()}
    table = pd.DataFrame.from_dict(rows, orient="index").round(1)
    Path("results").mkdir(exist_ok=True)
    table.to_csv("results/role_accuracy.csv", index_label="data")
    click.echo(table.to_string())


if __name__ == "__main__":
    main()
