from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_printed_cards(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    campaigns = apps.get_model("campaign", "Campaign").objects.using(schema_editor.connection.alias)
    campaigns.exclude(printed_address="").update(has_printed_cards=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0015_reveal_stored_battles"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="has_printed_cards",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="house",
            name="charge",
            field=models.CharField(
                choices=[
                    ("red", "Red"),
                    ("blue", "Blue"),
                    ("green", "Green"),
                    ("black", "Black"),
                    ("purple", "Purple"),
                    ("orange", "Orange"),
                    ("gold", "Gold"),
                    ("teal", "Teal"),
                    ("rose", "Rose"),
                    ("sky", "Sky"),
                    ("lime", "Lime"),
                    ("brown", "Brown"),
                    ("silver", "Silver"),
                    ("magenta", "Magenta"),
                    ("mint", "Mint"),
                    ("wine", "Wine"),
                    ("lilac", "Lilac"),
                    ("olive", "Olive"),
                    ("grey", "Grey"),
                    ("buff", "Buff"),
                ],
                max_length=10,
                verbose_name="second colour",
            ),
        ),
        migrations.AlterField(
            model_name="house",
            name="field",
            field=models.CharField(
                choices=[
                    ("red", "Red"),
                    ("blue", "Blue"),
                    ("green", "Green"),
                    ("black", "Black"),
                    ("purple", "Purple"),
                    ("orange", "Orange"),
                    ("gold", "Gold"),
                    ("teal", "Teal"),
                    ("rose", "Rose"),
                    ("sky", "Sky"),
                    ("lime", "Lime"),
                    ("brown", "Brown"),
                    ("silver", "Silver"),
                    ("magenta", "Magenta"),
                    ("mint", "Mint"),
                    ("wine", "Wine"),
                    ("lilac", "Lilac"),
                    ("olive", "Olive"),
                    ("grey", "Grey"),
                    ("buff", "Buff"),
                ],
                max_length=10,
                verbose_name="shield colour",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="role",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.RunPython(note_printed_cards, migrations.RunPython.noop),
    ]
