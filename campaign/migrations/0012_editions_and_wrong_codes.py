from typing import Any

from django.db import migrations, models


def count_from_the_last_action(apps: Any, schema_editor: Any) -> None:
    """Changes before now were not counted. Of two copies of a game, the later must rank higher."""
    last = apps.get_model("campaign.Action").objects.aggregate(last=models.Max("pk"))["last"] or 0
    apps.get_model("campaign.Account").objects.update(edition=last)
    apps.get_model("campaign.Player").objects.update(card_edition=last)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0011_drop_the_old_corrections"),
    ]

    operations = [
        migrations.CreateModel(
            name="WrongCodes",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("forgiven_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="account",
            name="edition",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="card_edition",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.RunPython(count_from_the_last_action, migrations.RunPython.noop),
    ]
