import numpy as np
import pytest
import safetensors.numpy

from ml.room.edits.evidence import Evidence, EvidenceFile, write_evidence
from ml.sources import ArrayFile


def test_rows_are_those_that_safetensors_wrote(tmp_path):
    noise = np.random.default_rng(0).normal(0, 50, (40, 3))
    arrays = {kind: noise.astype(kind) for kind in ("f8", "f4", "i8", "i4", "i2", "?")} | {"none": np.zeros((0, 4))}
    safetensors.numpy.save_file(arrays, path := tmp_path / "arrays")
    for name, array in arrays.items():
        for rows in (slice(None), slice(7, 9), slice(30, 99), slice(5, 2)):
            np.testing.assert_array_equal(ArrayFile(path).read(name, rows), array[rows], strict=True)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match="cut off"):
        ArrayFile(path).read("?")


@pytest.mark.parametrize("count", [0, 1, 8192, 30_000])
def test_a_span_of_evidence_is_the_boxes_within_it(tmp_path, count):
    random = np.random.default_rng(count)
    time, person = np.sort(random.integers(0, 20, count)).astype(float), np.arange(count, dtype=np.int32)
    with (tmp_path / "evidence").open("wb") as file:
        evidence = Evidence(time, person, np.zeros(count, np.int16), np.zeros((count, 4), np.float32))
        write_evidence(evidence, np.ones(3, bool), file)
    stored = EvidenceFile(tmp_path / "evidence")
    for start, end in [(-np.inf, np.inf), *random.integers(-2, 23, (60, 2)).tolist()]:
        found, within = stored.between(start, end), (time >= start) & (time < end)
        assert (found.time.tolist(), found.person.tolist()) == (time[within].tolist(), person[within].tolist())
