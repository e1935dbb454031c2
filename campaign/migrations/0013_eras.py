from django.db import migrations, models

import campaign.models.campaign


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0012_editions_and_wrong_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="era",
            field=models.CharField(
                default=campaign.models.campaign.new_era, editable=False, max_length=16
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="standings_hidden",
            field=models.BooleanField(default=False, verbose_name="hide the table of standings"),
        ),
    ]
