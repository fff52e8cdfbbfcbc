import hashlib

import pytest

from apps.jobs.models import Job
from tests.samples import straight_line, video


def path_length(user, case, side="left"):
    whole = user.read(f"cases/{case['id']}/feedback/")["people"][0]["performance"]["whole"]
    return whole["hands"][side]["path_length_m"]


def content(response):
    return b"".join(response.streaming_content)


def test_an_upload_is_kept_as_it_came_and_measured(trainee, case, work):
    table = straight_line(4)
    recording = trainee.upload(case, table, 'a "quoted" näme.csv')
    assert (recording["status"], recording["sha256"]) == ("processing", hashlib.sha256(table).hexdigest())
    work()
    download = trainee.get(recording["original_url"])
    assert content(download) == table
    assert download["Content-Disposition"].startswith("attachment; filename*=utf-8''a%20")
    assert trainee.read(f"cases/{case['id']}/")["duration"] == pytest.approx(4)
    assert path_length(trainee, case) == pytest.approx(0.04, rel=0.02)
    signals = trainee.read(f"cases/{case['id']}/signals/", start=1, end=2)["hands"]["left"]
    assert signals["speed"] == pytest.approx([0.01] * len(signals["time"]), rel=0.01)


@pytest.mark.parametrize(("name", "data"), [("a.csv", b"\x00\x01\x02" * 99), ("a.mp4", b"not a video")])
def test_an_unreadable_file_gets_a_message_and_is_kept(trainee, case, work, name, data):
    recording = trainee.upload(case, data, name)
    work()
    recording = trainee.read(f"recordings/{recording['id']}/")
    assert recording["status"] == "failed"
    assert recording["message"]
    assert "Something went wrong" not in recording["message"]
    assert "cases/" not in recording["message"]
    assert content(trainee.get(recording["original_url"])) == data
    trainee.delete(f"recordings/{recording['id']}/")
    assert trainee.read(f"cases/{case['id']}/")["status"] == "empty"


def test_empty_and_oversized_files_are_refused(trainee, case, settings):
    assert "empty" in trainee.send(case, b"").json()["detail"]
    settings.MAX_UPLOAD_BYTES = 1000
    assert trainee.send(case, straight_line()).status_code == 413
    assert trainee.list("recordings/") == []


def test_what_was_left_out_is_listed(trainee, case, work):
    recording = trainee.upload(case, straight_line(2) + b"\n" + straight_line(2, header=None, start=60))
    work()
    (omission,) = trainee.read(f"recordings/{recording['id']}/")["left_out"]
    assert (omission["reason"], round(omission["start"]), round(omission["end"])) == ("pause", 2, 60)
    assert path_length(trainee, case) == pytest.approx(0.04, rel=0.03)


class TestMapping:
    def upload(self, user, work, header="clock,a,b,c"):
        case = user.create("cases/")
        recording = user.upload(case, straight_line(header=header))
        work()
        return case, f"recordings/{recording['id']}/"

    def test_a_mapping_is_asked_for_once(self, trainee, new_user, work):
        case, path = self.upload(trainee, work)
        assert trainee.read(path)["status"] == "needs_mapping"
        assert trainee.read(f"{path}preview/")["header"] == ["clock", "a", "b", "c"]
        trainee.create(f"{path}mapping/", columns=["time", "x", "y", "z"], units="cm")
        work()
        assert path_length(trainee, case, "single") == pytest.approx(0.0004, rel=0.1)

        assert trainee.read(self.upload(trainee, work)[1])["layout"]["units"] == "cm"
        assert trainee.read(self.upload(trainee, work, "clock,d,e,f")[1])["status"] == "needs_mapping"
        other = new_user("other", "admin", "Elsewhere")
        assert other.read(self.upload(other, work)[1])["status"] == "needs_mapping"

    def test_one_arms_mapping_is_only_suggested_for_the_next_file(self, trainee, work):
        columns = ["time", "left_x", "left_y", "left_z"]
        trainee.create(f"{self.upload(trainee, work)[1]}mapping/", columns=columns, units="m")
        work()
        _, path = self.upload(trainee, work)
        assert trainee.read(path)["status"] == "needs_mapping"
        assert trainee.read(f"{path}preview/")["suggested"]["columns"] == columns

    def test_a_mapping_that_fails_is_not_saved(self, trainee, work):
        _, path = self.upload(trainee, work)
        trainee.create(f"{path}mapping/", columns=["time", "x", "y"], units="m")
        work()
        assert trainee.read(path)["status"] == "needs_mapping"
        assert trainee.read(f"{self.upload(trainee, work)[1]}preview/")["suggested"]["columns"] != ["time", "x", "y"]


class TestParts:
    def places(self, user):
        return [(one["stream"], one["part"], round(one["offset"], 2)) for one in user.list("recordings/")]

    def test_a_late_part_joins_its_stream_and_labels_stay_on_their_footage(
        self, trainee, faculty, procedure, case, work
    ):
        trainee.upload(case, straight_line(4), part=2)
        work()
        segments = [{"start": 1, "end": 3, "label": "Suture throw"}]
        faculty.create("timelines/", case=case["id"], track=procedure["tracks"][0]["id"], segments=segments)
        trainee.upload(case, straight_line(6), part=1)
        work()
        assert self.places(trainee) == [("instruments", 1, 0), ("instruments", 2, 6)]
        (segment,) = trainee.list("timelines/")[0]["segments"]
        assert (segment["start"], segment["end"]) == pytest.approx((7, 9))
        assert path_length(trainee, case) == pytest.approx(0.10, rel=0.02)  # with no leap at the seam

    def test_a_file_dropped_twice_does_not_count_twice(self, trainee, case, work):
        for _ in range(2):
            trainee.upload(case, straight_line(4))
        work()
        assert path_length(trainee, case) == pytest.approx(0.04, rel=0.02)
        first, second = trainee.list("recordings/")
        assert "newer recording" in first["message"]
        trainee.change(f"recordings/{second['id']}/", stream="instruments", part=2)
        work()
        assert path_length(trainee, case) == pytest.approx(0.08, rel=0.02)

    def test_a_file_for_each_arm_is_lined_up_by_its_clock(self, trainee, case, work):
        trainee.upload(case, straight_line(start=1_700_000_001.5))
        trainee.upload(case, straight_line(start=1_700_000_000, header="time,right_x_m,right_y_m,right_z_m"))
        work()
        assert self.places(trainee) == [("instruments", 1, 1.5), ("instruments 2", 1, 0)]
        assert set(trainee.read(f"cases/{case['id']}/signals/")["hands"]) == {"left", "right"}

    def test_deleting_a_part_moves_no_other(self, trainee, case, work):
        first = trainee.upload(case, straight_line(4), part=1)
        trainee.upload(case, straight_line(4), part=2)
        work()
        trainee.delete(f"recordings/{first['id']}/")
        assert self.places(trainee) == [("instruments", 2, 4)]

    def test_a_taken_part_and_an_impossible_offset_are_refused(self, trainee, case):
        trainee.upload(case, straight_line(), part=1)
        assert "already has a part 1" in trainee.send(case, straight_line(), part=1).json()["detail"]
        assert trainee.send(case, straight_line(), offset="nan").status_code == 400


class TestVideo:
    @pytest.fixture
    def footage(self, trainee, work):
        """A video whose case has no procedure, so that it may show a patient."""
        recording = trainee.upload(trainee.create("cases/"), video(), "PATIENT.MP4")
        work()
        return trainee.read(f"recordings/{recording['id']}/")

    def test_the_playback_copy_has_no_metadata_and_comes_by_range(self, trainee, footage):
        whole = content(trainee.get(footage["playback_url"], headers={"Accept": "video/*"}))
        assert b"A private title" in video()
        assert b"A private title" not in whole
        for asked, part in [("5-14", whole[5:15]), ("100-", whole[100:]), ("-7", whole[-7:]), ("0-99999999", whole)]:
            response = trainee.get(footage["playback_url"], headers={"Range": f"bytes={asked}"})
            assert (response.status_code, content(response)) == (206, part)
            assert response["Content-Range"].endswith(f"/{len(whole)}")
        assert trainee.get(footage["playback_url"], headers={"Range": f"bytes={len(whole)}-"}).status_code == 416

    def test_uncleared_footage_is_for_those_involved_and_admins(self, trainee, faculty, admin, footage):
        path, case_path = f"recordings/{footage['id']}/", f"cases/{footage['case']}/"
        assert footage["needs_clearing"]
        assert admin.get(footage["playback_url"]).status_code == 200
        assert faculty.get(footage["playback_url"]).status_code == 404
        assert faculty.post(f"{path}clear/").status_code == 403
        assert "Clear the footage" in admin.patch(case_path, {"is_reference": True}).json()["detail"]

        trainee.create(f"{path}clear/")
        assert faculty.get(footage["playback_url"]).status_code == 200
        assert faculty.change(case_path, is_reference=True)["is_reference"]
        assert faculty.read(path)["filename"] is None
        assert faculty.get(footage["original_url"]).status_code == 404

    def test_editing_a_case_is_no_way_to_its_uncleared_footage(self, faculty, procedure, footage):
        for change in ({"participants": [faculty.person]}, {"procedure": procedure["id"]}):
            assert faculty.patch(f"cases/{footage['case']}/", change).status_code == 403
        assert faculty.get(footage["playback_url"]).status_code == 404

    def test_new_uncleared_footage_ends_a_cases_time_as_a_reference(self, faculty):
        case = faculty.create("cases/", is_reference=True)
        faculty.upload(case, video(), "view.mp4")
        assert not faculty.read(f"cases/{case['id']}/")["is_reference"]

    def test_transcoding_goes_to_the_queue_for_long_work(self, trainee, case, work):
        recording = trainee.upload(case, video(codec="mpeg4", container="avi"), "view.avi")
        work()
        assert Job.objects.get(kind="playback").queue == "gpu"
        assert trainee.read(f"recordings/{recording['id']}/")["duration"] == pytest.approx(2)
