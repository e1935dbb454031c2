"""The hall has already been shown every battle that was stored, or expects to be at High Noon."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def reveal(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    battles = apps.get_model("campaign", "Battle").objects.using(database)
    revelation = apps.get_model("campaign", "Revelation")
    # As part of the order's own action, so that undoing the order removes both.
    revelation.objects.using(database).bulk_create(
        revelation(battle_id=pk, action_id=action)
        for pk, action in battles.values_list("pk", "action")
    )


class Migration(migrations.Migration):
    dependencies = [("campaign", "0014_revelations_objectives_and_notes")]

    operations = [migrations.RunPython(reveal)]
