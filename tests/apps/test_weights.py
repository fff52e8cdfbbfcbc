"""Against a server of the test's own. The makers' addresses are never called."""

from apps.jobs.models import Job


def test_only_an_admin_has_weights_fetched(admin, faculty, mirror, work):
    assert faculty.post("weights/").status_code == 403
    assert faculty.read("weights/") == {"video": False, "tools": False, "pose": False, "job": None}
    assert not Job.objects.exists()

    mirror("tools")
    job = admin.create("weights/")
    work()
    assert admin.read("weights/") == {"video": False, "tools": True, "pose": False, "job": job["id"]}
    assert "HTTP status 404" in admin.read(f"jobs/{job['id']}/")["error"]

    mirror("x3d")
    mirror("pose")
    admin.create("weights/")
    work()
    assert admin.read("weights/")["video"]
    assert admin.read(f"jobs/{job['id']}/")["status"] == "succeeded"
