from django.urls import path, re_path

from apps.saved import views

urlpatterns = [
    path("saved/", views.saved_list, name="saved"),
    path("saved/new/", views.ask_title, name="ask-title"),
    path("saved/spot/", views.save_spot, name="save-spot"),
    re_path(r"^saved/(?P<kind>range|payouts)/$", views.save_named, name="save-named"),
    re_path(r"^saved/(?P<kind>range|payouts)/choose/$", views.choose_named, name="choose-named"),
    path("saved/edit/<slug:code>/", views.edit, name="edit-saved"),
    path("s/<slug:code>/", views.open_saved, name="open-saved"),
]
