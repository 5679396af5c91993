"""NLTK's sample of the Penn Treebank, in the form in which a parser would give it."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from nltk import Tree

SAMPLE = Path("ptb-sample", "wsj-sample.mrg")

_HYPHENATED = re.compile(r"[A-Za-z0-9]+(-[A-Za-z]+)+")


def read_trees(data_dir: Path) -> list[Tree]:
    """Read the sample under ``data_dir``, with its function tags and without its traces."""
    forest = Tree.fromstring(f"(ALL {(data_dir / SAMPLE).read_text(encoding='utf-8')})")
    return [Tree("TOP", _without_traces(tree)) for tree in forest]


def _without_traces(node: Tree) -> list[Tree]:
    kept = []
    for child in node:
        if isinstance(child[0], str):
            kept += [child] if child.label() != "-NONE-" else []
        elif children := _without_traces(child):
            kept.append(Tree(child.label(), children))
    return kept


def without_function_tags(node: Tree) -> Tree:
    """Copy a tree with ``NP-SBJ-1`` reduced to ``NP``."""
    if isinstance(node[0], str):
        return node.copy()
    return Tree(re.split("[-=|]", node.label())[0], map(without_function_tags, node))


def with_split_hyphens(trees: list[Tree]) -> list[Tree]:
    """Imitate the revised Treebank, where ``oil-price rise`` is ``(NML oil - price) rise``.

    The parts of a word take the tags that they most often have alone.
    """
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tree in trees:
        for word, tag in tree.pos():
            counts[word][tag] += 1

    def split(node: Tree, is_last: bool) -> list[Tree]:
        tag = node.label()
        if not isinstance(node[0], str):
            return [Tree(tag, [new for child in node for new in split(child, child is node[-1])])]
        if not _HYPHENATED.fullmatch(node[0]):
            return [node]
        parts = []
        for part in node[0].split("-"):
            usual = counts[part].most_common(1) if tag.startswith(("JJ", "RB")) else []
            parts += [Tree(usual[0][0] if usual else tag, [part]), Tree("HYPH", ["-"])]
        parts.pop()
        if is_last or not tag.startswith(("JJ", "NN")):
            return parts
        return [Tree("NML" if parts[-1].label().startswith("NN") else "ADJP", parts)]

    return [split(tree, True)[0] for tree in trees]
