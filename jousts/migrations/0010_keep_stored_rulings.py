"""A campaign that never saved its rulings has played by the old default, and goes on doing so."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    rulings = apps.get_model("jousts", "Rulings")
    saved = rulings.objects.using(database).values("campaign")
    campaigns = apps.get_model("campaign", "Campaign").objects.using(database)
    rulings.objects.using(database).bulk_create(
        rulings(campaign=campaign, staked_infamy="loser")
        for campaign in campaigns.exclude(pk__in=saved)
    )


class Migration(migrations.Migration):
    dependencies = [("jousts", "0009_infamy_from_the_bank")]

    operations = [migrations.RunPython(keep)]
