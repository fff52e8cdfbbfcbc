from django.urls import path

from apps.monitoring import views

urlpatterns = [path("queues/", views.QueuesView.as_view(), name="queues")]
