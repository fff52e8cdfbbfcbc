"""Tremor as text and as JSON, in micrometres."""

from dataclasses import asdict, astuple
from pathlib import Path
from statistics import fmean
from typing import Any

from maneuvra.cli.reports import align
from ml.kinematics.motion import Side
from ml.tremor.analysis import HandTremor
from ml.tremor.results import BAND, Axes, Family, Modelling, Score, Steadiness, TremorModel

_NAMES: dict[Family, str] = {"ar": "AR", "arma": "ARMA", "var": "Multivariate AR", "wavelet": "AR with wavelets"}


def tremor_as_json(file: Path, duration: float, hands: dict[Side, HandTremor]) -> dict[str, Any]:
    """Of two instruments, the top level repeats the right one."""
    described = {side: _hand_as_json(hand) for side, hand in hands.items()}
    main: Side = "right" if "right" in hands else next(iter(hands))
    return {"file": str(file), "duration": duration, "hand": main, **described[main], "hands": described}


def describe_tremor(file: Path, hands: dict[Side, HandTremor]) -> str:
    parts = []
    for side, hand in hands.items():
        task = "moving" if hand.steadiness.moving else "holding still"
        name = file if side == "single" else f"{file}, {side}"
        parts += [f"{name}: {hand.steadiness.seconds:,.1f} s measured, {task}", *_describe_steadiness(hand.steadiness)]
        parts += _describe_modelling(hand.modelling) if hand.modelling else [f"No models. {hand.why_not_modelled}"]
        if hand.saved_score:
            parts.append(align([["The saved model, on all of it", *_describe_score(hand.saved_score)]]))
    return "\n".join(parts) + "\n"


def describe_saved_model(path: Path, model: TremorModel, gains: dict[str, float]) -> str:
    repaired = any(axis.repaired for axis in model.axes)
    text = f"Saved the model in {path}. It is stable and invertible{', after a repair' if repaired else ''}."
    if gains:
        text += f"\nWith each file left out in turn, it beats the last value by {fmean(gains.values()):.1f}%."
    return text


def _micrometres(metres: float | None) -> float | None:
    return None if metres is None else metres * 1e6


def _axes_as_json(axes: Axes | None) -> dict[str, float | None] | None:
    return None if axes is None else {name: _micrometres(value) for name, value in asdict(axes).items()}


def _score_as_json(score: Score) -> dict[str, Any]:
    fields = asdict(score)
    return {"rmse_um": _micrometres(fields.pop("rmse")), **fields}


def _hand_as_json(hand: HandTremor) -> dict[str, Any]:
    steadiness, modelling = hand.steadiness, hand.modelling
    models: dict[str, Any] = {} if hand.saved_score is None else {"saved": _score_as_json(hand.saved_score)}
    result = {
        "seconds": steadiness.seconds,
        "moving": steadiness.moving,
        "rms_um": _micrometres(steadiness.rms),
        "axis_rms_um": _axes_as_json(steadiness.axis_rms),
        "band_rms_um": _micrometres(steadiness.band_rms),
        "axis_band_rms_um": _axes_as_json(steadiness.axis_band_rms),
        "peak_hz": steadiness.peak_hz,
        "models": models,
    }
    if modelling is None:
        return result | {"why_not_modelled": hand.why_not_modelled}
    models["last_value"] = {"rmse_um": _micrometres(modelling.last_value_rmse), "improvement_pct": 0.0}
    models.update({family: _score_as_json(score) for family, score in modelling.scores.items()})
    sweep = {family: [_score_as_json(score) for score in scores] for family, scores in modelling.sweep.items()}
    return result | {"scored_on": modelling.scored_on, "coefficients": asdict(modelling.model), "sweep": sweep}


def _describe_steadiness(steadiness: Steadiness) -> list[str]:
    amplitudes = [
        (f"{BAND[0]:g} to {BAND[1]:g} Hz", steadiness.band_rms, steadiness.axis_band_rms),
        ("All movement", steadiness.rms, steadiness.axis_rms),
    ]
    rows = [
        [name, *(f"{value * 1e6:.1f}" for value in (whole, *astuple(axes)))]
        for name, whole, axes in amplitudes
        if whole is not None and axes is not None
    ]
    peak = "has no peak" if steadiness.peak_hz is None else f"peaks at {steadiness.peak_hz:.1f} Hz"
    notes = ["  Deliberate movement is not tremor, so there is no overall RMS."] if steadiness.moving else []
    return [align([["RMS, micrometres", "overall", "x", "y", "z"], *rows]), f"  The band {peak}.", *notes]


def _describe_modelling(modelling: Modelling) -> list[str]:
    rows = [["", "error, micrometres", "gain"], ["Last value", f"{modelling.last_value_rmse * 1e6:.1f}", ""]]
    rows += [[f"{_NAMES[name]}, order {one.order}", *_describe_score(one)] for name, one in modelling.scores.items()]
    parts = [f"Predicting the next sample at 40 Hz, scored on the {modelling.scored_on}:", align(rows)]
    if modelling.sweep:
        by_order = zip(*modelling.sweep.values(), strict=True)
        swept = [[str(scores[0].order), *(_describe_score(one)[1] for one in scores)] for scores in by_order]
        parts += ["Gain by order:", align([["", *(_NAMES[name] for name in modelling.sweep)], *swept])]
    return parts


def _describe_score(score: Score) -> list[str]:
    if score.rmse is None:
        return ["-", "too short"]
    return [f"{score.rmse * 1e6:.1f}", f"{'(repaired) ' if score.repaired else ''}{score.improvement_pct:.1f}%"]
