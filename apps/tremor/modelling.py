"""The jobs that fit models of tremor."""

from collections import defaultdict
from statistics import fmean
from typing import cast

import msgspec
import numpy as np

from apps.accounts.models import Person
from apps.jobs.running import Run, Save
from apps.tremor.fits import group_basis, usable_readings
from apps.tremor.inputs import Instrument, case_inputs
from apps.tremor.models import CaseFit, GroupFit, Reading
from apps.tremor.results import GeneralisedTremor, LeftOutScore
from ml.errors import BadInputError
from ml.kinematics.motion import Side
from ml.progress import between
from ml.tremor.generalising import generalise
from ml.tremor.modelling import model_tremor
from ml.tremor.preparation import Piece, Prepared
from ml.tremor.responses import bode
from ml.tremor.scoring import training_pieces


def fit_case(run: Run) -> Save:
    """A change to its inputs deletes the row, so what this saves is never out of date."""
    fit = CaseFit.objects.get(pk=run.job.subject)
    instrument = Instrument(fit.stream, cast(Side, fit.side))
    chosen = None if fit.start is None or fit.end is None else (fit.start, fit.end)
    first = case_inputs(fit.case).prepare(fit.person_id, instrument, chosen)
    second = case_inputs(fit.second).prepare(fit.person_id, instrument) if fit.second else None
    result = msgspec.to_builtins(model_tremor(first, second, order=fit.order, progress=run.progress))

    def save() -> None:
        CaseFit.objects.filter(pk=fit.pk).update(result=result)

    return save


def fit_group(run: Run) -> Save:
    fit = GroupFit.objects.get(pk=run.job.subject)
    of_group = usable_readings().filter(case__in=fit.cases.all(), stream=fit.stream)
    readings = list(of_group.select_related("case"))
    people: dict[str, list[Prepared]] = defaultdict(list)
    skipped = []
    for done, reading in enumerate(readings):
        run.progress(done / len(readings) / 2)
        try:
            prepared = _opening(reading)
        except BadInputError as refusal:
            skipped.append(f"{reading.case.title or reading.case.date}: {refusal}")
        else:
            people[str(reading.person_id)].append(prepared)
    if not people:
        raise BadInputError(" ".join(["None of these cases gave a model.", *skipped[:1]]))
    found = generalise(people, fit.order, between(run.progress, 0.5, 1))
    left_out = [
        LeftOutScore(person.pk, person.name, len(people[str(person.pk)]), found.gains_pct[str(person.pk)])
        for person in Person.objects.filter(pk__in=list(found.gains_pct))
    ]
    result = GeneralisedTremor(
        model=found.model,
        bode=bode(found.model),
        largest_pole=max(float(np.abs(np.roots(axis.denominator)).max()) for axis in found.model.axes),
        repaired=any(axis.repaired for axis in found.model.axes),
        recordings=sum(map(len, people.values())),
        people=len(people),
        left_out=left_out,
        improvement_pct=fmean(found.gains_pct.values()) if found.gains_pct else None,
        skipped=skipped,
    )

    def save() -> None:
        GroupFit.objects.filter(pk=fit.pk).update(result=msgspec.to_builtins(result), basis=group_basis(readings))

    return save


def _opening(reading: Reading) -> Prepared:
    """A copy of only what a model reads, since 200 long cases would not fit in memory together."""
    whole = case_inputs(reading.case).prepare(reading.person_id, Instrument(reading.stream, cast(Side, reading.side)))
    return Prepared([Piece(0, signal.copy()) for signal in training_pieces(whole)], whole.drift)
