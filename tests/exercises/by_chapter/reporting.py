"""A peer and random cases for the exercise that makes a report."""

from exercises.peers import peer
from exercises.random_cases import maker
from scipy.stats import norm


@peer
def site_decisions(actual, scores, sites, threshold, target):
    """A target is outside Wilson's interval just when the score test rejects it."""
    rows, decisions = list(zip(actual, scores, sites, strict=True)), []
    for name in sorted(set(sites)):
        found = [score >= threshold for ill, score, site in rows if ill and site == name]
        z = (sum(found) - len(found) * target) / (len(found) * target * (1 - target)) ** 0.5
        decisions.append("more data" if abs(z) <= norm.ppf(0.975) else "use" if z > 0 else "reject")
    return decisions


@maker("site_decisions")
def patients_at_sites(random):
    names = random.sample("abc", random.randint(1, 3))
    more = random.randint(1, 12)
    actual = [1] * len(names) + [0] + random.choices([0, 1, 1], k=more)
    scores = [random.randint(1, 9) / 10 for _ in actual]
    sites = names + random.choices(names, k=more + 1)
    return actual, scores, sites, random.randint(2, 8) / 10, random.randint(1, 9) / 10
