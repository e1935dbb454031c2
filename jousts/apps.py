from django.apps import AppConfig


class JoustsConfig(AppConfig):
    name = "jousts"
