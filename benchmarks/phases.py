"""Gestures from video alone on JIGSAWS Suturing, and what training on key frames costs in accuracy."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, datasets
from ml.kinematics.jigsaws import find_trials
from ml.kinematics.layout import Layout
from ml.phases.examples import Selection
from ml.phases.manifest import scan_entries
from ml.phases.recognition import compare, train
from ml.segmentation.manifest import Entry
from ml.segmentation.scoring import score
from ml.video.sampling import DEFAULT

ACCURACY, EDIT_SCORE = 83, 87
MOST_LOSS = 1  # point of accuracy, against training on all frames
HELD_OUT = ("B", "E")
SELECTIONS = {
    "KAFR at 10%": Selection("adaptive1"),
    "uniform at 10%": Selection("uniform"),
    "MSE at 10%": Selection("mse"),
    "all frames": Selection("uniform", share=1),
}


def figures() -> Iterator[Figure]:
    trials = find_trials(datasets() / "jigsaws" / "Suturing").trials
    entries = [Entry(one.video, one.transcription, one.performer) for one in trials if one.video and one.transcription]
    accuracies = []
    with tempfile.TemporaryDirectory() as folder:
        examples = scan_entries(entries, Path(folder), sampling=DEFAULT, layout=Layout())
        yield Figure("Suturing videos", len(examples), "trials")
        for index, (name, selection) in enumerate(SELECTIONS.items()):
            began = time.process_time()
            model = train([one for one in examples if one.performer not in HELD_OUT], selection=selection)
            minutes = (time.process_time() - began) / 60
            unseen = [one for one in examples if one.performer in HELD_OUT]
            scores = score([compare(model, one) for one in unseen])
            accuracies.append(scores.accuracy)
            yield Figure(f"{name}: accuracy on B and E", scores.accuracy, "%", None if index else ACCURACY)
            yield Figure(f"{name}: edit score on B and E", scores.edit_score, "%", None if index else EDIT_SCORE)
            yield Figure(f"{name}: frames trained on", model.video.key_frames, "frames")
            yield Figure(f"{name}: training", minutes, "core-minutes", lower_is_better=True)
            refused = sum(model.palettes.are_unlike(one.footage) for one in unseen)
            yield Figure(f"{name}: held-out videos refused as unfamiliar", refused, "trials", lower_is_better=True)
    yield Figure("KAFR at 10%: loss against all frames", accuracies[-1] - accuracies[0], "points", MOST_LOSS, True)
