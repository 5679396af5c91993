"""The sources of terms. A new model is a file here, and a line in `FeatureSettings.sources`."""

from symss_opt.features.sources.source import Batch, TermSource

__all__ = ["Batch", "TermSource"]
