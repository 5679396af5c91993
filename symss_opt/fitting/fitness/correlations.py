"""Pearson and Spearman correlation for a whole population. Constant scores correlate at 0."""

import numpy as np
from scipy.ndimage import uniform_filter1d

from symss_opt.fitting.fitness.evaluator import ROUNDING, Evaluator, Surrogate
from symss_opt.fitting.training import TrainingSet, group_rows
from symss_opt.scoring import FeatureMatrix, PopulationScorer
from symss_opt.scoring.formula import role_slopes

#: Up to this many patterns of masses, sums by pattern cost too little to look for anything faster.
_FEW_PATTERNS = 128
#: The density of the scores around a pair is taken over this part of the pairs, each way.
_STRETCHES = 20


def pearson(training: TrainingSet) -> Evaluator:
    """Choose the faster way to Pearson's r."""
    first, group = group_rows(training.matrix.mass)
    n_rows, n_roles = training.matrix.mass.shape
    if len(first) <= max(_FEW_PATTERNS, n_rows / n_roles / 2):
        return _PearsonByPattern(training, first, group)
    return _PearsonByRow(training)


def _centred(matrix: FeatureMatrix) -> tuple[np.ndarray, np.ndarray, float]:
    """Take a level off every ratio: it changes no correlation, and spares the variance's digits."""
    level = matrix.similarity.sum() / max(matrix.mass.sum(), 1e-300)
    present = matrix.mass.any(axis=1, keepdims=True)
    mass = np.where(present, matrix.mass, 1)
    return matrix.similarity * present - level * mass, mass, level


class _Pearson(Evaluator):
    """The further terms are linear, so their moments are taken once; only the ratio needs work."""

    def __init__(self, training: TrainingSet) -> None:
        super().__init__(training)
        self._n_roles = len(training.matrix.layout.roles)
        self._share = training.weight / training.weight.sum()
        linear = np.column_stack([training.y, training.matrix.terms])
        linear -= self._share @ linear
        linear[:, 0] /= training.spread(training.y)
        self._moments = linear.T @ (linear * self._share[:, None])
        #: The ratio's products with these columns: its mean, then covariances with y and terms.
        self._probes = np.column_stack([np.ones(len(linear)), linear]) * self._share[:, None]

    def _combine(
        self, weights: np.ndarray, squares: np.ndarray, products: np.ndarray, noise: np.ndarray
    ) -> np.ndarray:
        factors = weights[:, self._n_roles :]
        through = factors @ self._moments[1:]
        covariance = products[:, 1] + through[:, 0]
        variance = squares - products[:, 0] ** 2
        variance += (factors * (2 * products[:, 2:] + through[:, 1:])).sum(axis=1)
        varies = variance > noise
        return (covariance / np.sqrt(np.where(varies, variance, np.inf))).clip(-1, 1)


class _PearsonByPattern(_Pearson):
    """Pairs with equal masses share a denominator, so sums over each pattern replace the pairs."""

    def __init__(self, training: TrainingSet, first: np.ndarray, group: np.ndarray) -> None:
        super().__init__(training)
        similarity, mass, level = _centred(training.matrix)
        members = np.split(np.argsort(group, kind="stable"), np.bincount(group).cumsum()[:-1])
        self.size = len(first) * self._n_roles
        self._noise = 1e-24 * level**2
        self._mass = mass[first].T
        self._grams = np.array(
            [
                (similarity[rows].T * self._share[rows] @ similarity[rows]).ravel()
                for rows in members
            ]
        )
        self._sums = np.array(
            [(similarity[rows].T @ self._probes[rows]).ravel() for rows in members]
        )

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        roles = weights[:, : self._n_roles]
        inverse = 1 / (roles @ self._mass)
        by_role = (len(weights), self._n_roles, -1)
        grams = (inverse**2 @ self._grams).reshape(by_role)
        squares = (np.einsum("vr,vrs->vs", roles, grams) * roles).sum(axis=1)
        products = np.einsum("vr,vrk->vk", roles, (inverse @ self._sums).reshape(by_role))
        return self._combine(weights, squares, products, self._noise + 1e-12 * squares)


class _PearsonByRow(_Pearson):
    """Every pair's ratio, for masses that are all different."""

    can_estimate = True

    def __init__(self, training: TrainingSet) -> None:
        super().__init__(training)
        matrix = training.matrix
        similarity, mass, level = _centred(matrix)
        ratios = matrix._replace(similarity=similarity, mass=mass, terms=matrix.terms[:, :0])
        self._scorer = PopulationScorer(ratios)
        self._similarity, self._mass = similarity.T.copy(), mass.T.copy()
        self._noise = 1e-24 * level**2

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        ratios = self._scorer(weights[:, : self._n_roles])
        # For so small a result, `@` would keep the GIL from other threads.
        products = np.dot(ratios, self._probes)
        squares = np.dot(np.square(ratios, out=ratios), self._share)
        return self._combine(weights, squares, products, self._noise + 1e-12 * squares)

    def near(self, weights: np.ndarray) -> Surrogate:
        """Replace the ratio by its tangent at the population's centre, whose moments are few."""
        centre = weights[:, : self._n_roles].mean(axis=0)
        total = centre @ self._mass
        ratio = centre @ self._similarity / total
        # The ratio does not change along the centre itself, so no offset is needed.
        tangent = np.vstack([ratio, (self._similarity - ratio * self._mass) / total])
        gram, sums = tangent * self._share @ tangent.T, tangent @ self._probes

        def estimate(block: np.ndarray) -> np.ndarray:
            roles = np.column_stack([np.ones(len(block)), block[:, : self._n_roles]])
            squares = np.vecdot(roles @ gram, roles)
            return self._combine(block, squares, roles @ sums, self._noise + 1e-12 * squares)

        return Surrogate(estimate, len(gram))


class Spearman(Evaluator):
    """Spearman's rho, with tied values sharing their mean rank and weights as frequencies."""

    can_estimate = True

    def __init__(self, training: TrainingSet) -> None:
        super().__init__(training)
        self._matrix, self._scorer = training.matrix, PopulationScorer(training.matrix)
        self._share = training.weight / training.weight.sum()
        order, ranks = self._ranks(training.y[None])
        self._target = np.empty(len(training.y))
        self._target[order[0]] = ranks[0]
        self._target *= self._share / np.sqrt(self._share @ self._target**2)

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """Return each vector's correlation."""
        order, ranks = self._ranks(self._scorer(weights))
        variance = np.vecdot(ranks**2, self._share[order])
        spread = np.sqrt(np.where(variance > 1e-20, variance, np.inf))
        return np.vecdot(ranks, self._target[order]) / spread

    def near(self, weights: np.ndarray) -> Surrogate:
        """Let each pair's rank move in a straight line, as fast as scores lie dense around it."""
        centre = weights.mean(axis=0)
        scores = self._scorer(centre[None])
        order, ranks = (each[0] for each in self._ranks(scores))
        places, reach = np.arange(len(order)), max(len(order) // _STRETCHES, 1)
        above, below = ((places + step).clip(0, len(order) - 1) for step in (reach, -reach))
        gaps = scores[0, order[above]] - scores[0, order[below]]
        rank, density = np.empty((2, len(order)))
        rank[order] = ranks
        density[order] = (ranks[above] - ranks[below]) / gaps.clip(gaps.mean() / 10 + 1e-300)
        moves = np.hstack([role_slopes(self._matrix, centre), self._matrix.terms])
        columns = np.column_stack([rank, moves * density[:, None]])
        columns -= self._share @ columns
        gram = columns.T * self._share @ columns
        # Pairs that move together keep their ranks, so only a target's departure from those of
        # its neighbours counts.
        target, share = self._target[order], self._share[order]
        local = uniform_filter1d(target, 2 * reach + 1) / uniform_filter1d(share, 2 * reach + 1)
        sums = (target - share * local) @ columns[order]
        sums += (target @ ranks - sums[0]) / max(gram[0, 0], 1e-300) * gram[0]

        def estimate(block: np.ndarray) -> np.ndarray:
            lines = np.column_stack([np.ones(len(block)), block - centre])
            return lines @ sums / np.sqrt(np.vecdot(lines @ gram, lines).clip(1e-20))

        return Surrogate(estimate, len(gram))

    def _ranks(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Sort each row, and give the centred rank at each place in that order."""
        order = scores.argsort(axis=1)
        ordered = np.take_along_axis(scores, order, axis=1)
        share = self._share[order]
        upto = share.cumsum(axis=1)
        below = upto - share
        tied = np.diff(ordered) <= ROUNDING
        below[:, 1:][tied], upto[:, :-1][tied] = 0, 1
        starts = np.maximum.accumulate(below, axis=1)
        ends = np.minimum.accumulate(upto[:, ::-1], axis=1)[:, ::-1]
        return order, (starts + ends - 1) / 2
