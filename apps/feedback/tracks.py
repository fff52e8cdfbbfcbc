"""Which tracks feedback follows. The procedure decides, so all its cases agree."""

from apps.cases.models import Case, Track

ADVISED_KINDS = (Track.Kind.MANEUVER, Track.Kind.PHASE, Track.Kind.OTHER, Track.Kind.GESTURE)  # best first


def advised_tracks(case: Case) -> tuple[Track | None, Track | None]:
    """The track to advise on, and the finer one within it."""
    tracks = _best_first(case)
    finer = (track for track in tracks[1:] if track.kind == Track.Kind.GESTURE)
    return next(iter(tracks), None), next(finer, None)


def phase_track(case: Case) -> Track | None:
    """The track of phases, or else the one that is advised on."""
    return min(_best_first(case), key=lambda track: track.kind != Track.Kind.PHASE, default=None)


def finer_track(case: Case, track: Track) -> Track | None:
    """The track that divides an occurrence of the phase track, or of the one that is advised on."""
    advised, finer = advised_tracks(case)
    return finer if track == advised else advised


def noun_of(track: Track) -> str:
    return "segment" if track.kind == Track.Kind.OTHER else track.kind


def _best_first(case: Case) -> list[Track]:
    tracks = Track.objects.filter(procedure=case.procedure_id)
    return sorted(tracks, key=lambda track: ADVISED_KINDS.index(Track.Kind(track.kind)))
