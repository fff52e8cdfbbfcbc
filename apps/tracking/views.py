from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.models import ScopedQuerySet
from apps.cases.models import Case
from apps.cases.views import CaseDetailViewSet
from apps.core.parsing import parse
from apps.core.results import described, result_response
from apps.tracking import editing, measuring, serializers
from apps.tracking.showing import CaseRoom, case_room
from ml.room.edits.roster import Edit
from ml.room.figures import replay
from ml.room.zones import Floor


class CaseRoomViewSet(CaseDetailViewSet):
    def get_queryset(self) -> ScopedQuerySet[Case]:
        """Trainees get nothing of the room, even in their own cases."""
        cases = super().get_queryset()
        return cases if getattr(self.member, "is_staff", False) else cases.none()

    @extend_schema(responses=described(CaseRoom))
    @action(detail=True)
    def room(self, request: Request, pk: str) -> Response:
        """For faculty and admins: the plan, the staff and their figures, or what is missing."""
        return result_response(case_room(self.get_object(), self.member))

    @extend_schema(parameters=[serializers.WindowQuerySerializer], responses=described(replay.Trails))
    @action(detail=True, url_path="room/tracks")
    def tracks(self, request: Request, pk: str) -> Response:
        """Where each person was from `start` to `end`, in metres."""
        presence = measuring.presence(*self._tracked())
        return result_response(
            replay.trails(presence, **parse(serializers.WindowQuerySerializer, request.query_params))
        )

    @extend_schema(parameters=[serializers.HeatQuerySerializer], responses=described(replay.HeatMap))
    @action(detail=True, url_path="room/heat")
    def heat(self, request: Request, pk: str) -> Response:
        """The seconds spent on each square of the floor."""
        edited, floor = self._tracked()
        query = parse(serializers.HeatQuerySerializer, request.query_params)
        return result_response(replay.heat_map(measuring.presence(edited, floor), floor, **query))

    @extend_schema(parameters=[serializers.WindowQuerySerializer], responses=described(measuring.StaffBoxes))
    @action(detail=True, url_path="room/boxes")
    def boxes(self, request: Request, pk: str) -> Response:
        """For admins: where each person is in each camera's picture."""
        edited, _ = self._tracked()
        if not self.member.is_admin:
            raise NotFound("What a room's cameras show is for admins.")
        query = parse(serializers.WindowQuerySerializer, request.query_params)
        return result_response(measuring.staff_boxes(edited, **query))

    @extend_schema(request=serializers.TrackEditSerializer, responses=described(CaseRoom))
    @action(detail=True, methods=["post"], url_path="room/edits")
    def edits(self, request: Request, pk: str) -> Response:
        """Merges tracks, splits one, or names one by its role. The figures follow."""
        case = self.get_object()
        said = parse(serializers.TrackEditSerializer, request.data)
        version = said.pop("version")
        editing.add_edit(case, self.member, version, Edit(**said))
        return result_response(case_room(case, self.member))

    @extend_schema(request=serializers.UndoSerializer, responses=described(CaseRoom))
    @action(detail=True, methods=["post"], url_path="room/undo")
    def undo(self, request: Request, pk: str) -> Response:
        """Takes back an edit."""
        case = self.get_object()
        editing.undo_edit(case, **parse(serializers.UndoSerializer, request.data))
        return result_response(case_room(case, self.member))

    def _tracked(self) -> tuple[editing.Edited, Floor]:
        case = self.get_object()
        edited = editing.edited_tracks(case)
        if edited is None or case.room is None:
            raise NotFound("This case's room has no tracks yet.")
        return edited, case.room.floor
