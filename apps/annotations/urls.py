from rest_framework.routers import SimpleRouter

from apps.annotations import draft_views, label_views, operator_views, views

router = SimpleRouter(use_regex_path=False)
router.register("cases", views.CaseOperatorsViewSet, basename="case-operators")
router.register("cases", operator_views.OwnTimeViewSet, basename="case-own-time")
router.register("timelines", views.TimelineViewSet)
router.register("timelines", label_views.TimelineFileViewSet, basename="timeline-file")
router.register("procedures", label_views.ProcedureLabelsViewSet, basename="procedure-labels")
router.register("drafts", draft_views.DraftViewSet)

urlpatterns = router.urls
