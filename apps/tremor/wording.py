"""Comparisons of steadiness in words."""

from apps.tremor.results import SteadinessSession, UsualAmplitude

SAME_RATIO = 1.1  # two amplitudes closer than this are called the same

NO_REFERENCE = (
    "No reference case by another person has a tremor measurement yet. "
    "Faculty can mark an expert's case of this procedure as a reference."
)
NO_CONDITION = "Set this case's condition, such as braced or unbraced, to compare it with others."
NO_OTHER_CONDITION = "Record the same exercise in another condition to see what difference that makes."
_PLACES = {"steadier": "less than", "similar": "in line with", "less steady": "more than"}


def about_equal(one: float, other: float) -> bool:
    return max(one, other) <= SAME_RATIO * min(one, other)


def no_like_stream(stream: str) -> str:
    return (
        f'The reference cases have no tremor measurement on the stream "{stream}", and streams are not compared: '
        "a robot scales the hand's motion down and filters it, so its instruments always look steadier than a hand."
    )


def no_like_task(*, moving: bool) -> str:
    own, theirs = ("moving", "holding still") if moving else ("holding still", "moving")
    return f"This instrument was {own}, and those of the reference cases were {theirs}, so they are not compared."


def no_like_hand(side: str, *, knows_hand: bool) -> str:
    if side == "single":
        return "The reference cases name a left and a right hand, and this recording does not say which it has."
    if not knows_hand:
        return "Set the operator's dominant hand, so that each hand can be compared with its like in the reference."
    return "No reference case has the corresponding hand. Faculty can check that its performers' dominant hand is set."


def against_reference(own: SteadinessSession, band: UsualAmplitude, rms: UsualAmplitude | None) -> str:
    text = f"Tremor was {_micrometres(own.band_rms)}, {_place(band)}."
    if rms is None or own.rms is None:
        return text
    return f"{text} With its slow wander, the tip strayed {_micrometres(own.rms)}, {_place(rms)}."


def reference_basis(cases: int, people: int, condition: str, *, same_condition: bool) -> str:
    who = "1 other person" if people == 1 else f"{people} other people"
    counted = f"Compared with {cases} reference {'case' if cases == 1 else 'cases'} by {who}"
    if same_condition:
        return f"{counted}, in the same condition ({condition})."
    if condition:
        return f'{counted}, in any condition: none was recorded as "{condition}".'
    return f"{counted}, in any condition."


def no_earlier(condition: str) -> str:
    like = f" in this condition ({condition})" if condition else " without a condition"
    return f"This is the first such session{like}. Repeat the exercise to see a trend."


def against_earlier(own: SteadinessSession, earlier: list[SteadinessSession]) -> str:
    condition = f" in this condition ({own.condition})" if own.condition else ""
    text = f"Tremor was {_change(own.band_rms, earlier[-1].band_rms)} in the last session{condition}"
    if len(earlier) == 1:
        return f"{text}."
    return f"{text}, and {_change(own.band_rms, earlier[0].band_rms)} in the first of {len(earlier)} earlier ones."


def between_conditions(sessions: list[SteadinessSession]) -> str:
    best, worst = sessions[0], sessions[-1]
    if about_equal(best.band_rms, worst.band_rms):
        return "Tremor was about the same in each condition."
    return (
        f"Steadiest: {best.condition}, at {_micrometres(best.band_rms)}. "
        f"Least steady: {worst.condition}, at {_micrometres(worst.band_rms)}."
    )


def _change(now: float, before: float) -> str:
    if about_equal(now, before):
        return "about the same as"
    if not before:
        return "more than"
    return f"{abs(now / before - 1):.0%} {'less' if now < before else 'more'} than"


def _place(usual: UsualAmplitude) -> str:
    low, high = _number(usual.low), _number(usual.high)
    return f"{_PLACES[usual.verdict]} the reference's {high if low == high else f'{low} to {high}'}\u00a0µm"


def _micrometres(metres: float) -> str:
    return f"{_number(metres)}\u00a0µm"


def _number(metres: float) -> str:
    micrometres = metres * 1e6
    return f"{micrometres:.1f}" if micrometres < 99.95 else f"{micrometres:,.0f}"
