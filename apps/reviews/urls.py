from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.reviews import views

router = SimpleRouter(use_regex_path=False)
router.register("rubrics", views.RubricViewSet)
router.register("assessments", views.AssessmentViewSet)
router.register("ratings", views.RatingViewSet)
router.register("review-requests", views.ReviewRequestViewSet)
router.register("comments", views.CommentViewSet)

urlpatterns = [path("reviewers/", views.ReviewerList.as_view(), name="reviewers"), *router.urls]
