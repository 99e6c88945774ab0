"""A sparse matrix that multiplies with vectors. Importing SciPy's takes longer than all the recommending."""

from collections.abc import Mapping

import numpy as np

from st4rt_annot.odds import Scores


class Table:
    __array_ufunc__ = None  # so that numpy leaves `vector @ table` to this class

    def __init__(self, cells: Mapping[tuple[int, int], float], height: int, width: int) -> None:
        self._height, self._width = height, width
        self._rows, self._columns = np.array(list(cells), dtype=np.intp).reshape(-1, 2).T.copy()
        self._values = np.fromiter(cells.values(), float)
        self.sums = np.ones(height) @ self  # of each column

    def __matmul__(self, vector: Scores) -> Scores:
        return np.asarray(np.bincount(self._rows, self._values * vector[self._columns], self._height), float)

    def __rmatmul__(self, vector: Scores) -> Scores:
        return np.asarray(np.bincount(self._columns, self._values * vector[self._rows], self._width), float)

    def highest(self, vector: Scores) -> Scores:
        """Like `vector @ table`, with the highest product of each column in place of their sum."""
        highest = np.zeros(self._width)
        np.maximum.at(highest, self._columns, self._values * vector[self._rows])
        return highest
