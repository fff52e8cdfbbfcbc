"""`maneuvra install`, on folders that the demo has trained."""

from maneuvra.demo_video import PHASES


def test_trained_folders_label_the_cases_of_another_organization(demo_site, tmp_path):
    site = demo_site
    demo = site.api("admin")
    (model,), (detector,) = demo.list("models/", source="video"), demo.list("detectors/")
    (recording,) = demo.list("recordings/", case=demo.list("cases/", tag="video only")[0]["id"])
    (tmp_path / "view.mp4").write_bytes(demo.get(recording["original_url"]).content)

    site.add_user("installer", "admin", "Installers")
    api = site.api("installer")
    track = {"name": "Steps", "kind": "phase", "labels": [{"name": name} for name in PHASES]}
    case = api.create("cases/", procedure=api.create("procedures/", name="Stitching", tracks=[track])["id"])
    api.upload(case, tmp_path / "view.mp4")
    where = ["--org", "installers", "--procedure", "stitching"]
    site.run("install", "tools", site.data / "files/detectors" / detector["id"], *where)
    site.run("install", "model", site.data / "files/models" / model["id"], *where, "--track", "steps")

    assert api.settled(case)["status"] == "ready"
    assert api.json(f"cases/{case['id']}/video/")["streams"][0]["summary"]["tools"]
    assert {one["label"] for one in api.list("timelines/", case=case["id"])[0]["segments"]} == set(PHASES)
