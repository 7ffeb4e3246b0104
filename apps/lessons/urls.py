from django.urls import path

from apps.lessons.views import coaching, taking

urlpatterns = [
    path("lessons/", coaching.lessons, name="lessons"),
    path("lessons/where/", coaching.ask_where, name="ask-lesson"),
    path("lessons/add/", coaching.add, name="add-to-lesson"),
    path("lessons/<int:lesson_id>/", coaching.edit, name="edit-lesson"),
    path("lessons/<int:lesson_id>/<int:step_id>/", coaching.edit_step, name="edit-step"),
    path("lessons/<int:lesson_id>/results/", coaching.results, name="lesson-results"),
    path("lessons/<int:lesson_id>/results.csv", coaching.export, name="export-lesson"),
    path("l/<slug:code>/", taking.front, name="lesson"),
    path("l/<slug:code>/<int:step_id>/", taking.step_page, name="lesson-step"),
]
