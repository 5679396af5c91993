"""Files and named corpora, read as sentence pairs and targets."""

from symss_opt.data.corpora import held_out
from symss_opt.data.corpora.corpus_list import CORPORA
from symss_opt.data.corpora.paper import experiment_one, experiment_two, experiment_two_matrix
from symss_opt.data.pair_file import PairFile
from symss_opt.data.reading import load_dataset, read_pairs
from symss_opt.data.split import Split
from symss_opt.data.text import MAX_TEXT_LENGTH, check_pairs, check_text, is_text, pair_key
from symss_opt.data.writing import csv_text, write_table

__all__ = [
    "CORPORA",
    "MAX_TEXT_LENGTH",
    "PairFile",
    "Split",
    "check_pairs",
    "check_text",
    "csv_text",
    "experiment_one",
    "experiment_two",
    "experiment_two_matrix",
    "held_out",
    "is_text",
    "load_dataset",
    "pair_key",
    "read_pairs",
    "write_table",
]
