from django.urls import path

from campaign.hall.screens.map import views

urlpatterns = [
    path("map", views.arrange, name="map"),
    path("map/print", views.to_print, name="print-map"),
    path("map/place", views.place, name="place-region"),
    path("map/border", views.set_border, name="set-border"),
    path("map/join-all", views.join_all_that_touch, name="join-all"),
    path("map/part-all", views.part_all, name="part-all"),
    path("map/afresh", views.lay_out_afresh, name="lay-out-afresh"),
    path("map/picture", views.upload_picture, name="upload-picture"),
    path("map/picture/remove", views.remove_picture, name="remove-picture"),
    path("map/<slug:digest>.webp", views.picture, {"size": "large"}, name="map-picture"),
    path("map/small/<slug:digest>.webp", views.picture, {"size": "small"}, name="small-picture"),
]
