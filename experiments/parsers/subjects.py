"""How many of the Treebank's subjects the rules find in its trees, without their function tags."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nltk import Tree

from experiments.parsers.treebank import without_function_tags
from symss_opt.languages.en.constituency.dependencies import to_tokens
from symss_opt.languages.en.constituency.parser import load_segmenter
from symss_opt.syntax import Token, analyse

_SUBJECTS = {"nsubj", "csubj", "expl"}
_PASSIVE_AUXILIARIES = {"be", "get"}


@dataclass
class SubjectScore:
    """Counts over some trees."""

    gold: int = 0  #: -SBJ phrases of active clauses
    labelled: int = 0  #: those that the tree rules label as a subject
    in_role: int = 0  #: those that also end up in the role "subject"
    predicted: int = 0  #: all phrases that the tree rules label as an active clause's subject

    def shares(self) -> dict[str, float]:
        """Give the recall and the precision of the labels, and the recall of the role."""
        return {
            "recall": self.labelled / self.gold,
            "precision": self.labelled / self.predicted,
            "role recall": self.in_role / self.gold,
        }


def score_subjects(trees: Sequence[Tree]) -> SubjectScore:
    """Run the tree rules and the role rules on gold trees, and compare with their -SBJ tags."""
    _, lemmatiser = load_segmenter()
    score = SubjectScore()
    for tree in trees:
        lemmas = [lemmatiser.lemma(word, tag) for word, tag in tree.pos()]
        tokens = to_tokens(without_function_tags(tree), lemmas)
        numbered = _numbered(tree)
        gold = [phrase.leaves() for phrase in _active_subjects(numbered, tokens)]
        # Where "who" is a subject, the Treebank tags a trace, and traces have been removed.
        fronted = {i for node in numbered.subtrees(_is_fronted) for i in node.leaves()}
        predicted = {i for i, token in enumerate(tokens) if token.dep in _SUBJECTS} - fronted
        labels = [(i, tokens[i].head) for i in predicted]
        analysis = analyse(tokens)
        roles = [
            (analysis.words[link.word].token, analysis.words[link.governor].token)
            for link in analysis.links
            if link.relation == "subject"
        ]
        score.gold += len(gold)
        score.predicted += len(predicted)
        score.labelled += sum(_leads_out(labels, span) for span in gold)
        score.in_role += sum(_leads_out(roles, span) for span in gold)
    return score


def _leads_out(arcs: list[tuple[int, int]], span: list[int]) -> bool:
    """Say whether a word of a phrase is the subject of a word outside it."""
    return any(word in span and governor not in span for word, governor in arcs)


def _numbered(tree: Tree) -> Tree:
    """Copy a tree with each word replaced by its position."""
    numbered = tree.copy(deep=True)
    for position, place in enumerate(numbered.treepositions("leaves")):
        numbered[place] = position
    return numbered


def _is_fronted(node: Tree) -> bool:
    return node.label().startswith("WHNP")


def _active_subjects(tree: Tree, tokens: Sequence[Token]) -> Iterator[Tree]:
    for clause in tree.subtrees(lambda node: isinstance(node[0], Tree)):
        for child in clause:
            if "SBJ" in child.label().split("-") and not _is_passive(clause, tokens):
                yield child


def _is_passive(phrase: Tree, tokens: Sequence[Token], auxiliary: str = "") -> bool:
    """Follow the first verb phrases down to a participle under "be" or "get"."""
    verbs = [child for child in phrase if child.label().startswith("VB")]
    inner = [child for child in phrase if child.label().startswith("VP")]
    if inner:
        return _is_passive(inner[0], tokens, tokens[verbs[0][0]].lemma if verbs else auxiliary)
    return auxiliary in _PASSIVE_AUXILIARIES and bool(verbs) and verbs[0].label() in {"VBN", "VBD"}
