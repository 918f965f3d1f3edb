"""What a student reads after `check` and `hint`, with code typed into cells of lesson 02."""

import pytest

from tests.cells import open_lesson

HEAD = "def pairwise_distances(A, B):\n    "
RIGHT = "np.linalg.norm(A[:, None] - B, axis=2)"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return open_lesson("02_knn")


@pytest.mark.parametrize(
    ("body", "phrases"),
    [
        ("raise NotImplementedError()", ["not attempted"]),
        (f"print({RIGHT})", ["returned nothing", "Your function printed\n  [[5.]]"]),
        ("x = 1\n    return x / 0", ["pairwise_distances, line 3: return x / 0", "ZeroDivision"]),
        ("return np.dot(A, np.ones(9))", ["line 2: return np.dot(A, np.ones(9))", "ValueError"]),
        ("raise SystemExit", ["stopped with an error"]),
        ("return pairwise_distances(A, B)", ["RecursionError"]),
        ("return 'five'", ["is a string, but it should be an array of shape ("]),
        ("return (a for a in A)", ["a value of type generator"]),
        (f"return {RIGHT}.ravel()", ["shape (6,), but it should be an array of shape (3, 2)"]),
        (f"return {RIGHT} + 1j", ["imaginary part is not 0"]),
        ("return [[1], [2, 3]]", ["parts of different lengths"]),
        (f"return np.sqrt(-1 - {RIGHT})", ["contains NaN"]),
        (f"D = {RIGHT}\n    B += 1\n    return D", ["changed its argument `B`"]),
        (f"return {RIGHT} ** 2", ["expected  [[5]]", "yours     [[25]]", "squared distances"]),
        (f"return {RIGHT} + A.size * 7", ["A case that fails", "A=[[0, 0]], B=[[3, 4]]", "[[19]]"]),
        (f"D = {RIGHT}\n    D[1:, 4:] = 0\n    return D", ["first difference, at [1, 4]"]),
        ("return type('Any', (), {'__eq__': lambda *_: True})()", ["a value of type Any"]),
    ],
)
def test_each_kind_of_failure_is_told_apart(run, body, phrases):
    text = run(HEAD + body, "check(pairwise_distances)")
    for phrase in phrases:
        assert phrase in text


def test_a_mistake_is_not_named_unless_it_fits_every_case(run):
    text = run(f"{HEAD}return {RIGHT} ** 2 + (len(A) > 1)", "check(pairwise_distances)")
    assert "[[25]]" in text and "squared distances" not in text


@pytest.mark.parametrize(
    "source",
    [
        f"{HEAD}return {RIGHT}.tolist()",
        f"{HEAD}return tuple({RIGHT})",
        f"{HEAD}return {RIGHT}.astype(np.float32)",
        f"{HEAD}return {RIGHT}.astype(object)",
        f"{HEAD}return {RIGHT}.astype(complex)",
        f"{HEAD}return np.matrix({RIGHT})",
        f"{HEAD}return {RIGHT} + 1e-7",
        f"{HEAD}import warnings, logging, sys\n    warnings.warn('w'); logging.error('l')\n"
        f"    print('p', file=sys.stderr); np.log(0)\n    return {RIGHT}",
        "def pairwise_distances(P, Q, scale=1):\n    return np.linalg.norm(P[:, None] - Q, axis=2)",
        f"pairwise_distances = lambda A, B: {RIGHT}",
    ],
)
def test_every_right_answer_is_accepted(run, source):
    assert run(source, "check(pairwise_distances)") == "pairwise_distances: all 5 cases pass"


@pytest.mark.parametrize("first", ["raise NotImplementedError()", f"return -{RIGHT}"])
def test_a_failing_earlier_exercise_is_to_be_fixed_first(run, first):
    text = run(
        HEAD + first,
        "def table(X, X_new): return [pairwise_distances(x[None], X)[0] for x in X_new]",
        "def nearest_neighbours(X, X_new, k): return np.argsort(table(X, X_new))[:, :k]",
        "check(nearest_neighbours)",
    )
    assert text.startswith("nearest_neighbours: fix pairwise_distances first")


def test_an_earlier_exercise_that_is_not_called_is_not_blamed(run):
    text = run(HEAD + "pass", "def nearest_neighbours(*_): pass", "check(nearest_neighbours)")
    assert "pairwise_distances" not in text and "returned nothing" in text


def test_hints_come_one_at_a_time(run):
    texts = [run(HEAD + "pass", "hint(pairwise_distances)") for _ in range(3)]
    assert "1 of 2" in texts[0] and "np.sqrt" not in texts[0]
    assert "2 of 2" in texts[1] and "np.sqrt" in texts[1] and texts[2] == texts[1]


def test_hints_go_by_name_too_and_carry_on_after_run_all(run):
    assert "1 of 2" in run("hint('pairwise_distances')")
    assert "2 of 2" in run("start_lesson('02_knn')", "hint('pairwise_distances')")


def test_positions_may_not_be_floats_but_labels_may(run):
    nearest = "np.argsort(np.linalg.norm(X_new[:, None] - X, axis=2))[:, :k]"
    answer = f"def nearest_neighbours(X, X_new, k): return {nearest} * 1.0"
    assert "they are floats" in run(answer, "check(nearest_neighbours)")
    votes = f"[float(np.bincount(row).argmax()) for row in y[{nearest}]]"
    answer = f"def knn_classify(X, y, X_new, k): return {votes}"
    assert run(answer, "check(knn_classify)").startswith("knn_classify: all")


def test_an_error_inside_a_passing_helper_shows_the_call_too(run):
    answer = "def nearest_neighbours(X, X_new, k):\n    return pairwise_distances(X_new, X.T)"
    text = run(f"{HEAD}return {RIGHT}", answer, "check(nearest_neighbours)")
    assert "line 2: return pairwise_distances(X_new, X.T)\npairwise_distances, line 2" in text


def test_an_error_is_shown_before_a_bare_wrong_number(run):
    body = f"return {RIGHT} + 3 if len(A) == 1 else max(A)"
    assert "need one truth value" in run(HEAD + body, "check(pairwise_distances)")


def test_a_students_text_stays_text(run):
    body = "print('<img src=x>'); raise ValueError('<script>')"
    page = run(HEAD + body, "check(pairwise_distances)", kind="text/html")
    assert "&lt;script&gt;" in page and "<script" not in page and "<img" not in page


def test_a_quiz_explains_every_option(run):
    page = run("quiz('units')", kind="text/html")
    assert (page.count("<details"), page.count("Right."), page.count("Not quite.")) == (3, 1, 2)


@pytest.mark.parametrize("argument", ["'knn'", "np.mean", "np.zeros(3)"])
def test_check_says_what_it_takes(run, argument):
    with pytest.raises(ValueError, match="The exercises of 02_knn are: pairwise_distances"):
        run(f"check({argument})")


def test_missing_or_damaged_checks_are_named(run, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"99_other\.checks\.json is missing"):
        run("start_lesson('99_other')")
    (tmp_path / "02_knn.checks.json").write_text("{")
    with pytest.raises(ValueError, match="is damaged"):
        run("start_lesson('02_knn')")


@pytest.mark.parametrize(
    ("above", "line", "library"),
    [
        ("from scipy.spatial.distance import cdist", "return cdist(A, B)", "scipy"),
        ("from scipy.special import expit", f"expit(A); return {RIGHT}", "scipy"),
        (
            "import sklearn.metrics as m\ndef mine(*a): return m.pairwise_distances(*a)",
            "return mine(A, B)",
            "sklearn",
        ),
        ("lazy import scipy.constants as sc", f"return {RIGHT} + 0 * sc.pi", "scipy"),
        ("", "import sklearn.not_installed", "sklearn"),
        ("import scipy.special\nfrom numpy import sqrt", f"return sqrt({RIGHT} ** 2)", None),
    ],
)
def test_a_library_that_the_lesson_rules_out_is_named(run, above, line, library):
    text = run(above, HEAD + line, "check(pairwise_distances)")
    assert (f"It uses `{library}`" if library else "cases pass") in text


@pytest.mark.parametrize(
    ("helper", "is_refused"),
    [
        ("class Mine:\n    def go(self, A, B): return cdist(A, B)\nfar = Mine().go", True),
        ("class Mine:\n    def __call__(self, A, B): return cdist(A, B)\nfar = Mine()", True),
        ("class P: go = staticmethod(cdist)\nclass Q(P): pass\nfar = lambda *a: Q.go(*a)", True),
        ("far = partial(cdist, metric='euclidean')", True),
        ("def by(how, A, B): return how(A, B)\nfar = partial(by, cdist)", True),
        ("def mine(A, B): return cdist(A, B)\nfar = partial(mine)", True),
        ("ways = {'l2': cdist}\ndef far(A, B): return ways['l2'](A, B)", True),
        (f"class Mine:\n    def go(self, A, B): return {RIGHT}\nfar = partial(Mine().go)", False),
    ],
)  # fmt: skip
def test_a_ruled_out_library_is_seen_through_any_helper(run, helper, is_refused):
    imports = "from functools import partial\nfrom scipy.spatial.distance import cdist"
    text = run(imports, helper, HEAD + "return far(A, B)", "check(pairwise_distances)")
    assert ("rules out" if is_refused else "cases pass") in text
