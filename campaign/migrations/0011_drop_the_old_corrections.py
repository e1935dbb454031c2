import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0010_renamings_and_retirements"),
        ("jousts", "0007_settle_what_was_played"),
    ]

    operations = [
        migrations.DeleteModel(name="Annulment"),
        migrations.DeleteModel(name="Gift"),
        migrations.DeleteModel(name="VerdictCorrection"),
        migrations.RemoveField(
            model_name="title",
            name="is_return",
        ),
        migrations.RemoveField(
            model_name="verdict",
            name="victor",
        ),
        migrations.AlterField(
            model_name="title",
            name="settlement",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="titles",
                to="campaign.settlement",
            ),
        ),
    ]
