from typing import Self

from django.apps import apps
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse

from apps.accounts.models import Member, Organization, ScopedQuerySet
from apps.cases.models import Case, OfCaseQuerySet, of_cases
from apps.core.fingerprints import fingerprint
from apps.core.rows import Row
from apps.jobs.models import Job
from apps.rooms.models import Camera


class Kind(models.TextChoices):
    VIDEO = "video"
    KINEMATICS = "kinematics"


class RoomKind(models.TextChoices):
    """What a room's camera gives. They are no `Kind`, so nothing that plays, scans or learns from one finds them."""

    VIDEO = "room_video"
    DETECTIONS = "room_detections"


ALL_KINDS = [*Kind.choices, *RoomKind.choices]
DEFAULT_STREAMS = {Kind.VIDEO.value: "endoscope", Kind.KINEMATICS.value: "instruments"}


def _owns_original(member: Member) -> Q:
    return Q(uploaded_by=member) | Q(case__simulated=True, uploaded_by=None)  # the demo's are for trying an upload


def _invited(member: Member) -> Q:
    """A request for review passes on what its maker may watch in their own right, so invitations form no chain."""
    invitations = apps.get_model("reviews", "Invitation").objects.filter(
        Q(request__opens_footage=True) | Q(request__asked_by=OuterRef("uploaded_by")),
        request__assessment__case=OuterRef("case"),
        request__assessment__case__participants=F("request__assessment__person"),  # or nobody could withdraw it
        reviewer=member,
        declined=False,
    )
    return Q(Exists(invitations))


class RecordingQuerySet(OfCaseQuerySet["Recording"]):
    def visible_to(self, member: Member) -> Self:
        """A room's recordings show faces and the patient. Only admins see them, whatever else is true of the case."""
        recordings = super().visible_to(member)
        return recordings if member.is_admin else recordings.filter(camera=None)

    def changeable_by(self, member: Member) -> Self:
        recordings = super().changeable_by(member)
        return recordings if member.is_admin else recordings.filter(camera=None)

    def watchable_by(self, member: Member) -> Self:
        """While a video waits to be blanked, only those who may have its original see it."""
        videos = self.open_to(member, as_guest=True)
        return videos if member.is_admin else videos.filter(Q(is_blanking=False) | _owns_original(member))

    def open_to(self, member: Member, *, as_guest: bool = False) -> Self:
        """Until it is cleared, footage of a patient is for its uploader, the participants, admins and their guests."""
        videos = self.visible_to(member).filter(kind__in=[Kind.VIDEO, RoomKind.VIDEO])
        if member.is_admin:
            return videos
        harmless = Q(cleared_at__isnull=False) | Q(case__procedure__involves_patient=False)
        involved = Q(uploaded_by=member) | Q(case__in=Case.objects.filter(participants=member.person_id))
        invited = _invited(member) if as_guest and member.is_staff else Q()
        return videos.filter(harmless | involved | invited)

    def originals_for(self, member: Member) -> Self:
        """An original, and its file name, may hold sound and identifiers."""
        recordings = self.visible_to(member)
        return recordings if member.is_admin else recordings.filter(_owns_original(member))

    def ready(self) -> Self:
        """Those that timelines and feedback can be made from."""
        return self.filter(camera=None).exclude(derived="")

    def of_room(self) -> Self:
        return self.exclude(camera=None)

    def motion_parts(self) -> tuple[tuple[str, float], ...]:
        """The stored signals and their offsets, oldest first: all that a case's motion depends on."""
        return tuple(self.ready().filter(kind=Kind.KINEMATICS).order_by("created_at").values_list("derived", "offset"))


class Recording(Row):
    """One numbered part of a named stream. Its original never changes; all else derives from it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="recordings")
    kind = models.CharField(max_length=20, choices=ALL_KINDS)
    camera = models.ForeignKey(Camera, models.RESTRICT, null=True, related_name="recordings")  # it never changes
    stream = models.CharField(max_length=100)
    part = models.PositiveSmallIntegerField()
    given_offset = models.FloatField(null=True)
    offset = models.FloatField(default=0)

    uploaded_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    filename = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64, blank=True, db_index=True)
    original = models.CharField(max_length=300, blank=True)  # empty until an upload's chunks are joined
    layout = models.JSONField(null=True)  # what its columns are, where the file does not say
    cleared_at = models.DateTimeField(null=True)
    cleared_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    marks = models.JSONField(default=list)  # what is private in it: a list of ml.video.marks.Mark
    blanked = models.JSONField(default=list)  # the marks that its playback copy hides
    is_blanking = models.BooleanField(default=False, help_text="Its marks are saved, and not yet blanked.")
    clears_when_blanked = models.BooleanField(default=False)  # on the word of `cleared_by`

    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")  # the latest step
    derived = models.CharField(max_length=300, blank=True)  # the playback copy, or the Parquet signals
    duration = models.FloatField(null=True)
    started_at = models.FloatField(null=True)  # Unix seconds, where the file has wall-clock times
    sides = models.JSONField(default=list)
    left_out = models.JSONField(default=list)
    partial = models.BooleanField(default=False, help_text="The file is cut off; what could be decoded is kept.")
    overlaps = models.BooleanField(default=False)

    fps = models.FloatField(null=True)  # of a detections file
    image_size = models.JSONField(null=True)  # of a room camera's frames
    sightings = models.CharField(max_length=300, blank=True)  # the people found in them
    still = models.CharField(max_length=300, blank=True)  # its first frame
    calibration = models.JSONField(null=True)  # its camera's at the time, if that has since been moved

    objects = RecordingQuerySet.as_manager()

    class Meta:
        ordering = ["stream", "part", "id"]
        constraints = [
            models.UniqueConstraint(fields=["case", "stream", "part"], name="part_once"),
            models.CheckConstraint(
                condition=Q(kind__in=Kind.values, camera=None) | Q(kind__in=RoomKind.values, camera__isnull=False),
                name="room_kinds_have_cameras",
            ),
        ]

    @property
    def name(self) -> str:
        return f"{self.camera.name if self.camera else self.stream}, part {self.part}"

    @property
    def folder(self) -> str:
        return f"{self.case.folder}/{self.pk}"

    @property
    def needs_clearing(self) -> bool:
        return self.kind == Kind.VIDEO and self.cleared_at is None and self.case.may_show_patient

    @property
    def playback_url(self) -> str:
        """A blanked copy has another address, so that no player mixes it with what it holds of an earlier one."""
        version = f"?v={fingerprint(self.derived)[:12]}" if self.blanked else ""
        return reverse("recording-playback", args=[self.pk]) + version

    @property
    def end(self) -> float:
        return self.offset + (self.duration or 0)


class UploadQuerySet(ScopedQuerySet["Upload"]):
    def visible_to(self, member: Member) -> Self:
        uploads = self.filter(of_cases(Case.objects.changeable_by(member)), member=member)
        return uploads if member.is_admin else uploads.filter(camera=None)

    def changeable_by(self, member: Member) -> Self:
        return self.visible_to(member)


class Upload(Row):
    """A resumable upload. When it is whole, it becomes the recording with the same id."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="uploads")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    camera = models.ForeignKey(Camera, models.CASCADE, null=True, related_name="uploads")
    arrival = models.JSONField()  # all else that the sender said
    metadata = models.TextField()  # the header as it was sent, which tus gives back
    length = models.PositiveBigIntegerField()
    received = models.PositiveBigIntegerField(default=0)
    expires_at = models.DateTimeField(null=True, db_index=True)  # until it is whole

    objects = UploadQuerySet.as_manager()

    @property
    def folder(self) -> str:
        """Its recording's, once it is whole."""
        return f"{self.case.folder}/{self.pk}"

    @property
    def chunks_folder(self) -> str:
        return f"{self.folder}/chunks"


class Chunk(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks")
    offset = models.PositiveBigIntegerField()
    name = models.CharField(max_length=300)

    class Meta:
        ordering = ["offset"]


class SavedLayout(models.Model):
    """What a user once said of a recorder's table, for the next table like it."""

    organization = models.ForeignKey(Organization, models.CASCADE, related_name="+")
    signature = models.CharField(max_length=200)
    layout = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organization", "signature"], name="layout_once")]
