import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0009_settlements"), ("jousts", "0005_knockouts")]

    operations = [
        # Frees the name "results" for the settlements, while the old rows are still there to be read.
        migrations.AlterField(
            model_name="result",
            name="bout",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="jousts.bout"
            ),
        ),
        migrations.AddField(
            model_name="bout",
            name="results",
            field=models.ManyToManyField(related_name="%(class)ss", to="campaign.settlement"),
        ),
        migrations.AddField(
            model_name="challenge",
            name="results",
            field=models.ManyToManyField(related_name="%(class)ss", to="campaign.settlement"),
        ),
        migrations.AddField(
            model_name="duel",
            name="results",
            field=models.ManyToManyField(related_name="%(class)ss", to="campaign.settlement"),
        ),
        migrations.AlterField(
            model_name="duel",
            name="bout",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="duels",
                to="jousts.bout",
            ),
        ),
    ]
