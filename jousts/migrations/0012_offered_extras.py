from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jousts", "0011_late_riders"),
    ]

    operations = [
        migrations.AddField(
            model_name="rulings",
            name="offers_knockouts",
            field=models.BooleanField(default=False, verbose_name="offer knock-outs"),
        ),
        migrations.AddField(
            model_name="rulings",
            name="offers_tilts",
            field=models.BooleanField(default=False, verbose_name="offer tilts, as well as cups"),
        ),
    ]
