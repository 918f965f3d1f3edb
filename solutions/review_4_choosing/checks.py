"""Problems, cases, known mistakes and hints of review 4."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np
from numpy import ndarray
from numpy.random import Generator

from grader.authoring import Arguments, Checks, Problem, choice, number, right, wrong

checks = Checks(__file__, rules_out=["scipy", "sklearn"])
FIGURES = "Give a fraction, or three significant figures."


def one_of[T](rng: Generator, items: Sequence[T]) -> T:
    return items[int(rng.integers(len(items)))]

def listed(values: Sequence[float] | ndarray) -> str:
    """As in "1, 2 and 3"."""
    *first, last = (f"{value:g}" for value in values)
    return f"{', '.join(first)} and {last}"


def is_neat(x: Sequence[int]) -> bool:
    """Whether just the second and third points change cluster, and all the means are whole."""
    rest, low, high = sum(x[1:]) / 4, sum(x[:3]) / 3, sum(x[3:]) / 2
    borders = (x[0] + rest) / 2, (low + high) / 2
    return all(x[2] < border < x[3] for border in borders) and rest % 1 == low % 1 == high % 1 == 0

NEAT = np.array([x for x in combinations(range(20), 5) if is_neat(x)])

@checks.problem("lloyd", reread="lesson 15, section 2")
def lloyd(rng: Generator) -> Problem:
    x = rng.choice(NEAT)
    rest, low, high = x[1:].mean(), x[:3].mean(), x[3:].mean()
    borders = (x[0] + rest) / 2, (low + high) / 2
    offsets = np.abs(x - np.repeat([low, high], [3, 2]))
    answer = float(np.mean(offsets**2))
    return number(
        f"Run k-means on the points {listed(x)}, from the centres {listed(x[:2])}, until nothing "
        f"changes. What is the distortion at the end? {FIGURES}",
        answer,
        f"Step 1: the first centre gets only {x[0]}, and stays. The second gets the other four "
        f"points, and moves to their mean, {rest:g}.\n\n"
        f"Step 2: the border is halfway between the centres, at {borders[0]:g}. So the clusters "
        f"are {listed(x[:3])}, with the mean {low:g}, and {listed(x[3:])}, with the mean {high:g}."
        f"\n\nStep 3: the border is at {borders[1]:g}, and no point changes sides.\n\n"
        f"The squared distances are {listed(offsets**2)}. Their mean is {answer:g}.",
        {"That is the sum of the squared distances. The distortion is their mean.": 5 * answer,
         "That is the mean distance. The distortion squares each one.": offsets.mean(),
         "That is where the first step ends. Some points are then nearer to the other centre.":
            np.sum((x[1:] - rest) ** 2) / 5})


@checks.problem("next_centre", reread="lesson 15, section 3")
def next_centre(rng: Generator) -> Problem:
    x = np.sort(rng.choice(13, 5, replace=False))
    others, asked = x[[1, 2, 4]], one_of(rng, [0, 2])
    near = np.minimum(abs(others - x[0]), abs(others - x[3]))
    from_last = (others - x[3]) ** 2
    return number(
        f"k-means++ is choosing three centres from the points {listed(x)}. It has drawn {x[0]}, "
        f"and then {x[3]}. With what probability does it draw {others[asked]} next? {FIGURES}",
        float(near[asked] ** 2 / (near @ near)),
        f"The points {listed(others)} are {listed(near)} away from their nearest centre. The two "
        f"centres are 0 away, and cannot be drawn again.\n\nThe squares are {listed(near**2)}, "
        f"with the sum {near @ near}. So the probability is {near[asked] ** 2}/{near @ near} = "
        f"{near[asked] ** 2 / (near @ near):.3g}.",
        {"That uses the distances. k-means++ squares them.": near[asked] / near.sum(),
         "That measures from the latest centre only. Each point uses its nearest centre.":
            from_last[asked] / from_last.sum(),
         "That is a uniform draw. Distant points should be likelier.": 1 / 3})


@checks.problem("shapes", reread="lesson 15, section 6 and lesson 16, section 2")
def shapes(rng: Generator) -> Problem:
    means, mixture, single = "k-means", "A Gaussian mixture", "Single linkage"
    ask = "Each method is asked for two groups. Which {}?".format
    return one_of(rng, [
        choice(
            ask("is the safest way to find the two rings of panel A"),
            right(single, "Each point is close to the next on its ring, and the gap between the "
                  "rings is empty. So chaining goes all round each ring before it crosses."),
            wrong(means, "Two centres divide the plane by a straight line. Can one part rings?"),
            wrong(mixture, "A Gaussian is densest at its centre, where a ring has no points. EM "
                  "often cuts across both rings.")),
        choice(
            ask("finds the two strokes of panel B"),
            right(mixture, "Each stroke is a long, tilted ellipse. The two have the same mean, but "
                  "each component has its own covariance matrix. They share the points in the "
                  "middle."),
            wrong(means, "Both strokes have the same centre, and k-means knows only centres."),
            wrong(single, "The strokes touch, so a chain passes from one to the other.")),
        choice(
            ask("FAILS to find the two clouds of panel C"),
            right(single, "The steps along the bridge are shorter than the gaps to the clouds' "
                  "outermost points. So the clouds merge early, and the last merge adds a stray."),
            wrong(means, "Two round clouds of one size suit it, and the bridge hardly moves them."),
            wrong(mixture, "Each cloud is close to a Gaussian, and they can share the bridge.")),
    ])


@checks.problem("responsibility", reread="lesson 16, section 1 and lesson 16, section 2")
def responsibility(rng: Generator) -> Problem:
    share, sigma = one_of(rng, [0.2, 0.25, 0.4, 0.6]), one_of(rng, [2, 3, 4])
    other = 1 - share
    answer = share / (share + other / sigma)
    return number(
        f"A mixture's first component has the weight {share}, mean 0 and variance 1. Its second "
        f"has the weight {other:g}, mean {1 + sigma} and variance {sigma**2}. What is the first "
        f"one's responsibility for x = 1? You need no exponentials. {FIGURES}",
        answer,
        f"The standard deviations are 1 and {sigma}, so x is one standard deviation from each "
        "mean. The two densities therefore have the same exponential, which cancels.\n\n"
        f"What remains is the width: a Gaussian {sigma} times as wide is 1/{sigma} as high. So the "
        f"responsibility is {share} / ({share} + {other:g}/{sigma}) = {answer:.3g}.",
        {"That is the weight alone. The wider component has the lower density.": share,
         "That divides by the variance. A density's height goes by the standard deviation.":
            share / (share + other / sigma**2),
         "That compares the densities, and leaves out the mixing weights.": sigma / (sigma + 1)})


@checks.problem("lost_variance", reread="lesson 16, section 6")
def lost_variance(rng: Generator) -> Problem:
    s = np.sort(rng.choice(np.arange(2, 13), 4, replace=False))[::-1]
    N, lost = one_of(rng, [10, 20, 50]), int(s[2:] @ s[2:])
    return number(
        f"A table of {N} rows and 4 features, with its mean subtracted, has the singular values "
        f"{listed(s)}. You keep two principal components, and rebuild each row from its codes. "
        f"What is the mean squared distance between a row and its rebuilt version? {FIGURES}",
        lost / N,
        "What is lost is the part of each row along the last two directions. Those are at right "
        "angles, so their squares add. A squared singular value is the sum of the squared codes "
        f"along its direction.\n\nSo the total is {s[2]}² + {s[3]}² = {lost}, and the mean is "
        f"{lost}/{N} = {lost / N:g}.",
        {"That is the variance that is kept.": s[:2] @ s[:2] / N,
         "That is the total over the rows. Take the mean.": lost,
         "That uses the singular values without squaring them.": s[2:].sum() / N})


@checks.problem("lift", reread="lesson 16, section 9")
def lift(rng: Generator) -> Problem:
    tea, milk = one_of(rng, [20, 40, 50]), one_of(rng, [120, 150, 160])
    both = tea * one_of(rng, [5, 6, 7, 9]) // 10
    answer = both / tea / (milk / 200)
    verdict = "less" if answer < 1 else "more" if answer > 1 else "no more"
    return number(
        f"Of 200 baskets, {tea} hold tea, {milk} hold milk, and {both} hold both. What is the lift "
        f"of the rule tea → milk? {FIGURES}",
        answer,
        f"The confidence is {both}/{tea} = {both / tea:g}. The share of all baskets with milk is "
        f"{milk}/200 = {milk / 200:g}.\n\nThe lift is {both / tea:g} / {milk / 200:g} = "
        f"{answer:.3g}. So seeing tea makes milk {verdict} likely.",
        {"That is the confidence. Compare it with how common milk is anyway.": both / tea,
         "That divides the confidence by the share of tea. The rule predicts milk.":
            both / tea / (tea / 200),
         "That is the support: the share of baskets with both.": both / 200})


@checks.problem(
    "key_step",
    reread="lesson 15, section 1, lesson 15, section 2, lesson 16, section 3 and "
    "lesson 16, section 8")
def key_step(rng: Generator) -> Problem:
    return one_of(rng, [
        choice(
            "Let m be the mean of N numbers xₙ, and c any other centre. Then\n\n"
            "  Σ (xₙ − c)² = Σ (xₙ − m)² + 2 (m − c) Σ (xₙ − m) + N (m − c)².\n\n"
            "Which step finishes the proof that m is the best centre?",
            right("The middle term is 0, and the last is positive",
                  "Σ (xₙ − m) = N m − N m = 0. So c costs N (m − c)² more than m does."),
            wrong("All three terms are squares, and so positive",
                  "The middle term is not a square. Work out its sum."),
            wrong("The last two terms cancel", "Then every centre would be as good as the mean.")),
        choice(
            "EM moves from the parameters θ to θ₁. L is the log-likelihood, and B is the bound "
            "that the E step built at θ. Which chain proves that L does not fall?",
            right("L(θ₁) ≥ B(θ₁) ≥ B(θ) = L(θ)",
                  "B is never above L. The M step maximises B. And the E step made B touch L at "
                  "θ. Those are the three links, in order."),
            wrong("L(θ₁) = B(θ₁) ≥ B(θ) ≥ L(θ)",
                  "B touches L where it was built, at θ, and it is a lower bound."),
            wrong("B(θ₁) ≥ L(θ₁) ≥ L(θ) = B(θ)",
                  "B is never above L, and the middle link is the very thing to be proved.")),
        choice(
            "Apriori has found that {a, b} and {a, c} are frequent, and that {b, c} is not. It "
            "does not count {a, b, c}. Why is that safe?",
            right("Every basket with a, b and c is a basket with b and c",
                  "So count({a, b, c}) ≤ count({b, c}), which is below the minimum."),
            wrong("Every basket with b and c is a basket with a, b and c",
                  "A basket may hold b and c without a. The inclusion goes the other way."),
            wrong("Its share of the baskets is the product of the three items' shares",
                  "That needs independent items, and then there would be no rules to find.")),
        choice(
            "Which step completes this proof that k-means stops? \"There are finitely many "
            "groupings. ... So no grouping can come round again.\"",
            right("Every step that moves a centre lowers the distortion",
                  "After a step, the centres are the clusters' means, so the grouping decides the "
                  "distortion. To return to a grouping, the distortion would have to rise again."),
            wrong("The distortion has only one minimum",
                  "It has local minima too, which is why you restart."),
            wrong("A point changes its cluster at most once",
                  "As the centres move, a point can leave a cluster and come back.")),
    ])


@checks.problem("propagation", reread="lesson 17, section 7")
def propagation(rng: Generator) -> Problem:
    u, v, w = (int(weight) for weight in rng.integers(1, 5, size=3))
    from_a, from_c, from_b = Fraction(u, u + v), Fraction(v, u + v), Fraction(v, v + w)
    answer = from_a / (1 - from_c * from_b)
    return number(
        f"Four nodes form a chain A, B, C, D, whose three links have the weights "
        f"{listed([u, v, w])}, in that order. A is labelled 0, and D is labelled 1. Label "
        f"propagation runs until nothing changes. What is B's score for class 0? {FIGURES}",
        float(answer),
        "Write b and c for the class 0 scores of B and C. A is clamped at 1, and D at 0. When "
        "nothing changes, each score is the weighted average of its neighbours':\n\n"
        f"  b = ({u} × 1 + {v} × c) / {u + v}\n  c = ({v} × b + {w} × 0) / {v + w}\n\n"
        f"Put the second into the first: b = {from_a} + {from_c * from_b} × b. So b = ({from_a}) / "
        f"({1 - from_c * from_b}) = {answer}, or {float(answer):.3g}.",
        {"That is B's score after one step. Later, C passes some of class 0 back.": float(from_a),
         "That is B's score for class 1.": float(1 - answer),
         "That is the answer for links of equal weight.": 2 / 3})


@checks.problem("regret", reread="lesson 18, section 1")
def regret(rng: Generator) -> Problem:
    tenths = np.sort(rng.choice(np.arange(1, 10), 4, replace=False))
    epsilon, gaps = one_of(rng, [0.1, 0.2, 0.4]), (tenths[-1] - tenths) / 10
    answer = float(1000 * epsilon * gaps.mean())
    return number(
        f"A bandit's four arms have the values {listed(tenths / 10)}. An ε-greedy learner with "
        f"ε = {epsilon} has found the best arm, and its estimates stay in the right order. How "
        f"much regret does it add in the next 1,000 rounds, on average? {FIGURES}",
        answer,
        f"Greedy rounds add no regret. About {1000 * epsilon:g} rounds explore, and each draws one "
        f"of all four arms. These fall short of the best by {listed(gaps)}, or {gaps.mean():g} on "
        f"average.\n\nThe regret is {1000 * epsilon:g} × {gaps.mean():g} = {answer:g}. With a "
        "fixed ε, it goes on growing at this rate for ever.",
        {"That explores only among the three worse arms. The best can be drawn too.":
            answer * 4 / 3,
         "That explores in every round.": answer / epsilon,
         "That is the reward that it earns. Regret is what it gives up.":
            100 * tenths[-1] - answer})


@checks.problem("value", reread="lesson 18, section 3")
def value(rng: Generator) -> Problem:
    reward, gamma = one_of(rng, [2, 3, 6]), one_of(rng, [0.5, 0.8, 0.9])
    risk = one_of(rng, [0.2, 0.25, 0.5])
    kept = gamma * (1 - risk)
    return number(
        f"A policy runs a machine flat out. Each day pays {reward}. Each night, with probability "
        f"{risk}, the machine breaks for good, and pays nothing from then on. With γ = {gamma} a "
        f"day, what is the value of a working machine in the morning? {FIGURES}",
        reward / (1 - kept),
        "Call the value v. A broken machine is terminal, and worth 0. The Bellman equation is "
        "today's reward plus the discounted value of where you land:\n\n"
        f"  v = {reward} + {gamma} × ({1 - risk:g} × v + {risk} × 0) = {reward} + {kept:g} v\n\n"
        f"So v = {reward} / {1 - kept:g} = {reward / (1 - kept):.3g}.",
        {"That is the value of a machine that never breaks.": reward / (1 - gamma),
         "That leaves out the discount.": reward / risk,
         "That counts only today and tomorrow. Tomorrow's machine is worth v again.":
            reward * (1 + kept)})


@checks.problem("q_step", reread="lesson 18, section 6 and lesson 18, section 7")
def q_step(rng: Generator) -> Problem:
    old, reward = int(rng.integers(1, 5)), int(rng.integers(1, 6))
    low, high, eta = one_of(rng, [2, 4]), one_of(rng, [8, 10, 12]), one_of(rng, [0.1, 0.25])
    target = reward + high / 2
    answer = old + eta * (target - old)
    return number(
        f"Q-learning has γ = 0.5, the step size {eta}, and Q(s, a) = {old}. It takes a in s, is "
        f"paid {reward}, and lands in a state whose row is ({high}, {low}). There it explores, and "
        "takes the second action. What does Q(s, a) become? Give it exactly.",
        answer,
        "The target uses the best entry of the next row, whichever action is taken there: "
        f"{reward} + 0.5 × {high} = {target:g}.\n\nThe entry moves part of the way towards it: "
        f"{old} + {eta} × ({target:g} − {old}) = {answer:g}.",
        {"That uses the action that was taken next. Q-learning is off-policy.":
            old + eta * (reward + low / 2 - old),
         "That adds a part of the target. Add a part of the target minus the old entry.":
            old + eta * target,
         "That is the target. The entry moves only part of the way there.": target}, rtol=0.001)


@checks.problem("which_method", reread="lesson 01, section 2 and lesson 17, section 1")
def which_method(rng: Generator) -> Problem:
    ask = " Which method fits best?"
    return one_of(rng, [
        choice(
            "A news site can show each visitor one of five headlines, and sees whether they click. "
            "It wants the most clicks today, and visitors do not affect each other." + ask,
            right("An ε-greedy bandit",
                  "Only the chosen headline gets feedback, so the site must explore. Each visitor "
                  "is a fresh start, so there is no state to track. See lesson 18, section 1."),
            wrong("An online perceptron",
                  "That needs the right answer after each round. Nobody says which headline would "
                  "have been clicked."),
            wrong("Value iteration", "That needs the rewards in advance, and they are unknown.")),
        choice(
            "Each week a reservoir releases some water, which changes next week's level. You know "
            "the chances of rain, and the profit of every release at each of 50 levels." + ask,
            right("Value iteration",
                  "Actions change the state, and you have the transition probabilities and the "
                  "rewards. With a model, you can plan. See lesson 18, section 4."),
            wrong("Q-learning", "It would get there, but by sampling what you already know."),
            wrong("An ε-greedy bandit", "It would take this week's profit, and drain the lake.")),
        choice(
            "A program plays a small game whose rules it is not told. It sees the position, makes "
            "a move, and is paid only at the end. It can play a million games." + ask,
            right("Q-learning",
                  "Moves change the state, the reward is delayed, and there is no model. "
                  "Experience is cheap. See lesson 18, section 6."),
            wrong("Value iteration", "That needs the transition probabilities first."),
            wrong("A decision tree", "That needs positions labelled with the right move.")),
        choice(
            "You have a year of readings from a healthy turbine, which runs in three distinct "
            "modes. You want an alarm for faults, though you have never seen one." + ask,
            right("A Gaussian mixture, with a threshold on the density",
                  "With one class only, describe what is normal. Each mode gets a component, and "
                  "held-out normal readings set the threshold. See lesson 16, section 5."),
            wrong("Logistic regression", "That needs examples of both classes."),
            wrong("k-means with two clusters, one of them for faults",
                  "There are no faults in the data. It would divide the healthy readings.")),
        choice(
            "You have 100,000 unlabelled scans, and a doctor who will label any 200 that you pick, "
            "one at a time. A labelled test set exists already." + ask,
            right("Uncertainty sampling",
                  "Labels are dear and you may choose them, so this is active learning. Ask where "
                  "the model is unsure, and judge it on the separate test set. "
                  "See lesson 17, section 5."),
            wrong("An ε-greedy bandit", "The doctor gives the right answer, and not a reward."),
            wrong("Clustering, with each cluster taken as a diagnosis",
                  "Clusters need not follow the disease, and this wastes the doctor.")),
        choice(
            "A sensor measures 200 strongly correlated numbers, but its radio can send only 5. You "
            "want to rebuild the 200 as closely as you can, and have many past readings." + ask,
            right("PCA",
                  "Send the codes along the first 5 directions. No other 5 directions lose less, "
                  "and with strong correlations the rest hold little variance. "
                  "See lesson 16, section 6."),
            wrong("Sending the 5 features of largest variance",
                  "Those may be near copies of each other. Combinations of features keep more."),
            wrong("k-means with 5 clusters", "That could rebuild only 5 different readings.")),
        choice(
            "You have 20,000 past loans, each with 30 mixed features and whether it was repaid. "
            "You want to predict repayment, and suspect that the features interact." + ask,
            right("A random forest",
                  "Every row has a label, so this is supervised learning. Trees find interactions, "
                  "and a linear baseline would show whether they were needed. "
                  "See lesson 12, section 5."),
            wrong("k-means with two clusters", "That ignores the labels, which say what matters."),
            wrong("Self-training", "That labels unlabelled rows, and there are none.")),
    ])


@checks.problem("labels_to_judge", reread="lesson 07, section 6")
def labels_to_judge(rng: Generator) -> Problem:
    M, epsilon = one_of(rng, [3, 5, 8, 20]), one_of(rng, [0.05, 0.1])
    delta = one_of(rng, [0.05, 0.1])
    log = math.log(2 * M / delta)
    answer = log / (2 * epsilon**2)
    return number(
        f"You have trained {M} classifiers, and will pay for labels on new, random rows. With "
        f"probability {1 - delta:.0%} or more, all {M} measured errors should be within {epsilon} "
        "of the true ones. How many labels do Hoeffding's inequality and the union bound ask for? "
        "Use a calculator. An answer within 1% will do.",
        float(math.ceil(answer)),
        "One classifier is off by more than ε with probability at most 2 exp(−2 ε² N). For any of "
        f"{M}, the union bound gives {2 * M} exp(−2 ε² N), and this must be at most {delta}.\n\n"
        f"Take logarithms: 2 ε² N ≥ ln({2 * M}/{delta}) = {log:.3f}. So N ≥ {log:.3f} / "
        f"{2 * epsilon**2:g} = {answer:.1f}, which rounds up to {math.ceil(answer)}.",
        {"That is enough for one classifier. Each is another chance of bad luck.":
            math.log(2 / delta) / (2 * epsilon**2),
         "That multiplies N by the number of classifiers, which belongs inside the logarithm.":
            M * math.log(2 / delta) / (2 * epsilon**2),
         "That bounds one side only. A measured error can be too high or too low.":
            math.log(M / delta) / (2 * epsilon**2)})


test = checks.test("test_purity", hints=[
    "Begin with the docstring's example, and compare by `np.isclose`. Lesson 15, section 4 "
    "computes a purity from a table of counts.",
    "The example is tidy in many ways. Its clusters have equal sizes, they are numbered like "
    "their labels, and each begins with its commonest label. Spoil these one at a time.",
    "What is the purity if every row is its own cluster? And if all are in one, numbered 7, "
    "where two labels tie?",
])

@test.alternative
def by_table(purity: Callable[[ndarray, ndarray], float]) -> bool:
    table = [([7, 7, 7], [0, 1, 1], 2 / 3), ([0, 0, 1], [0, 1, 1], 2 / 3), ([0, 1], [0, 0], 1)]
    return all(abs(purity(np.array(c), np.array(y)) - share) < 1e-9 for c, y, share in table)

@test.accepts("one that counts", "Work your cases by hand again, and pass arrays of integers.")
def counts(clusters: ndarray, y: ndarray) -> float:
    # Lists stop here. Wrong implementations would crash on them, and so seem to be caught.
    if not (isinstance(clusters, np.ndarray) and isinstance(y, np.ndarray)):
        raise TypeError("purity takes two arrays, so put np.array(...) round each list")
    return sum(np.bincount(y[clusters == j]).max() for j in np.unique(clusters)) / len(y)

@test.accepts("one that rounds differently",
              "Compare floats with a tolerance, as `np.isclose` does.")
def impure_share(clusters: ndarray, y: ndarray) -> float:
    table = np.zeros((clusters.max() + 1, y.max() + 1))
    np.add.at(table, (clusters, y), 1 / len(y))
    return 1 - np.sum(table.sum(axis=1) - table.max(axis=1))

@test.rejects("one that takes a cluster's number for its label",
              "Renumbering the clusters should change nothing.")
def accuracy(clusters: ndarray, y: ndarray) -> float:
    return np.mean(clusters == y)

@test.rejects("one that counts every cluster equally",
              "Should a cluster of one row matter as much as a large, mixed one?")
def unweighted(clusters: ndarray, y: ndarray) -> float:
    groups = [y[clusters == j] for j in np.unique(clusters)]
    return sum(np.bincount(group).max() / len(group) for group in groups) / len(groups)

@test.rejects("one that swaps the clusters and the labels",
              "Find a case whose purity changes if you swap the two arguments.")
def swapped(clusters: ndarray, y: ndarray) -> float:
    return sum(np.bincount(clusters[y == j]).max() for j in np.unique(y)) / len(y)

@test.rejects("one that goes by each cluster's first row",
              "Does any of your clusters begin with a row of its minority?")
def first_row(clusters: ndarray, y: ndarray) -> float:
    groups = [y[clusters == j] for j in np.unique(clusters)]
    return sum(np.sum(group == group[0]) for group in groups) / len(y)

@test.rejects("one that loses clusters when a number is skipped",
              "k-means can leave a cluster empty. Do your clusters' numbers ever have a gap?")
def no_gaps(clusters: ndarray, y: ndarray) -> float:
    names = range(len(np.unique(clusters)))
    return sum(np.bincount(y[clusters == j], minlength=1).max() for j in names) / len(y)

@test.rejects("one that counts every label in a tie",
              "Is any of your clusters split evenly between two labels?")
def all_ties(clusters: ndarray, y: ndarray) -> float:
    tallies = [np.bincount(y[clusters == j]) for j in np.unique(clusters)]
    return sum(tally[tally == tally.max()].sum() for tally in tallies) / len(y)


ex = checks.repair(
    "held_out_likelihood",
    "This score rises without limit as the width shrinks, which no held-out score should do here.",
    hints=[
        "Work the docstring's example by hand. How many components score the point 0?",
        "Print `components` for the example, and look at its diagonal. Lesson 16, section 3 says "
        "what a narrow component does to the likelihood.",
        "Entry (n, n) is what point n's own component gives it. Make that contribute nothing.",
    ])
ex.example("two points", x=[0, 2], width=1.0)
ex.equivalent("The table of densities is symmetric.", "axis=1 -> axis=0")

def lengths(rng: Generator, repeats: int) -> Arguments:
    x = 35 + rng.choice(80, 5, replace=False) / 10
    return {"x": rng.permutation(np.append(x, x[:repeats])), "width": one_of(rng, [0.6, 1.5, 2.0])}

ex.cases("different values", lambda rng: lengths(rng, 0))
ex.cases("repeated values", lambda rng: lengths(rng, 2))

def bumps(x: ndarray, width: float) -> ndarray:
    return np.exp(-np.subtract.outer(x, x) ** 2 / (2 * width**2)) / np.sqrt(2 * np.pi * width**2)

ex.mistake("Each point is still scored by its own component. Dividing by N makes this the "
           "training likelihood.", lambda x, width: np.log(bumps(x, width).mean(axis=1)).mean())
ex.mistake("The right components are left, but their weights add up to less than 1. How many are "
           "there?", lambda right, x: right + np.log(1 - 1 / len(x)))

@ex.mistake("You drop every component at distance 0. Another entry with the same value is another "
            "bird, and stays in.")
def drops_equals(x: ndarray, width: float) -> float:
    return np.log(np.sum(bumps(x, width) * (x[:, None] != x), axis=1) / (len(x) - 1)).mean()

@ex.alternative
def one_at_a_time(x: ndarray, width: float) -> float:
    offsets = np.array([np.delete(x, n) - x[n] for n in range(len(x))])
    logs = np.logaddexp.reduce(-(offsets / width) ** 2 / 2, axis=1)
    return np.mean(logs) - np.log((len(x) - 1) * width * np.sqrt(2 * np.pi))


ex = checks.repair(
    "pseudo_labels",
    "A classifier that has seen ten labels should make some mistakes, even when it is confident.",
    hints=[
        "Could you run this code on a pool whose labels nobody has?",
        "Find every use of `y`. Which of them read a label that was not paid for?",
        "Lesson 17, section 6 defines a row's confidence. It comes from `P` alone.",
    ])
ex.example("three rows", P=[[0.1, 0.9], [0.2, 0.8], [0.6, 0.4]], y=np.array([0, 0, 0]), known=[0],
           threshold=0.8)

def pool(rng: Generator, at_threshold: bool) -> Arguments:
    """Sure and unsure guesses, right and wrong, among both the known rows and the others."""
    threshold = one_of(rng, [0.6, 0.7, 0.8])
    above = 0 if at_threshold else 0.05
    tops = threshold + np.array([0.1, -0.1, above, 0.15, -0.05, 0.1, -0.1])
    guesses, order = rng.integers(3, size=7), rng.permutation(7)
    y = (guesses + np.array([1, 0, 0, 2, 1, 1, 0])) % 3
    P = np.array([np.roll([top, 0.7 * (1 - top), 0.3 * (1 - top)], guess)
                  for top, guess in zip(tops, guesses, strict=True)])
    return {"P": P[order].round(3), "y": y[order], "known": np.flatnonzero(order < 2).tolist(),
            "threshold": threshold}

ex.cases("some confident guesses are wrong", lambda rng: pool(rng, at_threshold=False))
ex.cases("a confidence equals the threshold", lambda rng: pool(rng, at_threshold=True))

ex.mistake("The right rows get labels, but those come from the oracle. A pseudo-label is the "
           "classifier's own guess.", lambda right, y: np.where(right >= 0, y, -1))
ex.mistake("The rows that were paid for have lost their labels. For those, you may use `y`.",
           lambda rerun: rerun(known=[]))
ex.mistake("A confidence that equals the threshold is enough.",
           lambda rerun, threshold: rerun(threshold=threshold + 1e-9))

@ex.alternative
def row_by_row(P: ndarray, y: ndarray, known: list[int], threshold: float) -> list[int]:
    guesses = [int(np.argmax(p)) if max(p) >= threshold else -1 for p in P]
    return [y[n] if n in known else guess for n, guess in enumerate(guesses)]


ex = checks.repair(
    "choose_and_value",
    "By this estimate, tossing a coin is a way to get rich.",
    hints=[
        "Change the last reward of the docstring's example. Should the result change? Does it?",
        "Print `earned`. Lesson 18, section 7 shows how to test a frozen policy, and lesson 07, "
        "section 4 why you must.",
        "The early rounds choose the arm. Its value must come from what the later rounds paid.",
    ])
ex.example("two arms", arms=np.array([0, 1, 1, 0, 1]), rewards=[2, 6, 1, 9, 3], n_learn=2)
ex.example("one arm is pulled more often", arms=np.array([0, 0, 1, 0, 1]), rewards=[3, 3, 4, 2, 1],
           n_learn=3)

def means(arms: ndarray, rewards: ndarray) -> ndarray:
    return np.bincount(arms, weights=rewards) / np.bincount(arms)

def log(rng: Generator, K: int) -> Arguments:
    """The early favourite is pulled on both sides of the border, and is not the best later."""
    while True:
        early, late = (rng.permutation(np.append(np.arange(K), rng.integers(K, size=K + 1)))
                       for _ in range(2))
        arms, n = np.append(early, late), len(early)
        rewards = rng.normal(0, 3, 2 * n).round(2)
        before, after = means(early, rewards[:n]), means(late, rewards[n:])
        best = before.argmax()
        overall = means(arms, rewards).argmax()
        if (early[-1] == late[0] == best != overall and np.sum(late == best) > 1
                and np.diff(np.sort(before))[-1] > 0.1 and after.max() > after[best] + 0.1
                and min(abs(after[best] - before[best]), abs(after[best])) > 0.1):
            return {"arms": arms, "rewards": rewards, "n_learn": n}

ex.cases("two arms, pulled often", lambda rng: log(rng, 2))
ex.cases("three arms", lambda rng: log(rng, 3))

ex.mistake("The value still includes the rounds that chose the arm, and so some of their luck.",
           lambda right, arms, rewards: (right[0], means(arms, rewards)[right[0]]))
ex.mistake("This is the mean of all the later rounds, which is the value of pulling at random. "
           "Keep those of the greedy arm.",
           lambda right, rewards, n_learn: (right[0], rewards[n_learn:].mean()))
ex.mistake("This is the best of the later means, so it is again the luckiest of many. Value the "
           "arm that was chosen.", lambda right, arms, rewards, n_learn:
           (right[0], means(arms[n_learn:], rewards[n_learn:]).max()))
ex.mistake("You add up the right rewards, but divide by the number of all later rounds. Count "
           "only those of the greedy arm.", lambda right, arms, n_learn:
           (right[0], right[1] * np.mean(arms[n_learn:] == right[0])))
ex.mistake("You look up a reward by the number of the arm. `rewards` has an entry for each round.",
           lambda right, rewards: (right[0], rewards[right[0]]))

@ex.alternative
def from_two_tables(arms: ndarray, rewards: ndarray, n_learn: int) -> tuple[int, float]:
    greedy = int(means(arms[:n_learn], rewards[:n_learn]).argmax())
    return greedy, means(arms[n_learn:], rewards[n_learn:])[greedy]
