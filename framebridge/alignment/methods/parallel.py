"""What parallel text says of two frames. x is the source frame, y the target."""

from scipy import sparse

from framebridge.alignment.matrices import Scores, filled, product, shares
from framebridge.alignment.methods.method import Method, Working
from framebridge.alignment.pair import Pair


def parallel(pair: Pair) -> Scores:
    """The share of x's uses in the stored parallel texts that were translated with y."""
    each = sparse.eye_array(pair.shape[1], format="csr")
    return product(shares(pair.parallel), each, (filled(pair.parallel), filled(each)))


def _explain(pair: Pair, x: int, y: int) -> Working:
    counts = pair.parallel[[x]].tocoo()
    rows = [
        (pair.target.frames[n].name, int(c)) for n, c in zip(counts.col, counts.data, strict=True)
    ]
    return Working(
        f"{pair.parallel[x, y]:.0f} translated with the target frame / {counts.sum():.0f} uses",
        ("translated with", "uses"),
        sorted(rows, key=lambda row: -row[1]),
    )


METHODS = {"parallel": Method(("examples",), parallel, _explain, default=False, wide=True)}
