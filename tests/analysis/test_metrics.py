import pytest

from symss_opt.analysis.metrics import classification_metrics, regression_metrics


def test_metrics_worked_by_hand():
    found = classification_metrics([1, 1, 1, 1, 0, 0], [1, 1, 1, 0, 1, 0])
    assert found == pytest.approx(
        {
            "precision": 0.75,
            "recall": 0.75,
            "rejection": 0.5,
            "f1": 0.75,
            "f1_rejection": 0.6,
            "accuracy": 2 / 3,
        }
    )
    assert classification_metrics([1, 0], [0, 0])["precision"] == 0
    assert regression_metrics([1, 2, 3], [1, 2, 6]) == pytest.approx(
        {"pearson": 5 / 28**0.5, "spearman": 1, "rmse": 3**0.5}
    )
    assert regression_metrics([1, 2, 3], [2, 2, 2])["pearson"] == 0
