from importlib import import_module

from django.apps import AppConfig

from campaign.hall import screens


class HallConfig(AppConfig):
    name = "campaign.hall"

    def ready(self) -> None:
        for screen in screens.WITH_PANELS:
            import_module(f"{screens.__name__}.{screen}.panels")
