"""The figures that the paper prints (doi:10.1016/j.bica.2015.04.007)."""

import pandas as pd

from symss_opt import WeightProfile

#: Tables 3 and 6, with the weight of other roles from the text.
SW = WeightProfile.load("paper-similarity")
PW = WeightProfile.load("paper-paraphrase")

#: Pearson's r on Experiment II.
SW_CORRELATION = 0.974
PW_CORRELATION = 0.924

TABLE_4 = pd.DataFrame.from_dict(
    {
        "path": (69.80, 69.81, 69.16),
        "jcn": (71.83, 70.87, 70.42),
        "res": (69.62, 69.32, 69.48),
        "lin": (71.63, 70.63, 70.10),
        "hso": (69.27, 68.72, 68.48),
        "vector": (72.08, 70.82, 70.52),
    },
    orient="index",
    columns=["SW", "WHW", "equal"],
)

TABLE_5 = pd.DataFrame.from_dict(
    {
        "path SW": (0.40, 73.03, 88.25, 30.41, 79.92, 45.23, 69.80),
        "jcn SW": (0.40, 75.29, 85.02, 42.25, 79.86, 53.02, 71.83),
        "res SW": (0.35, 71.91, 91.13, 25.39, 80.38, 39.71, 69.92),
        "lin SW": (0.40, 73.76, 88.92, 30.89, 80.63, 45.85, 71.63),
        "hso SW": (0.45, 71.47, 78.20, 43.16, 74.68, 55.62, 69.27),
        "vector SW": (0.50, 74.50, 88.71, 38.15, 80.99, 53.35, 72.08),
        "Islam and Inkpen": (0.60, 74.65, 89.13, 39.97, 81.25, 55.19, 72.64),
        "Mihalcea et al.": (0.50, 69.60, 97.70, None, 81.30, None, 70.30),
        "jcn WHW": (0.45, 74.47, 84.17, 41.61, 79.02, 55.68, 70.87),
        "random": (None, 68.30, 50.00, None, 57.80, None, 51.30),
        "tf-idf cosine": (0.50, 71.60, 79.50, None, 75.30, None, 65.40),
    },
    orient="index",
    columns=["Thr.", "Pr.", "Rec.", "Rej.", "F1", "f1", "Acc."],
)

#: The pairs of MRPC's test set, and the paraphrases among them.
TEST_PAIRS = 1725
TEST_PARAPHRASES = 1147
