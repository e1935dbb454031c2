from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("jousts", "0007_settle_what_was_played")]

    operations = [
        migrations.DeleteModel(name="Conveyance"),
        migrations.DeleteModel(name="DuelOutcome"),
        migrations.DeleteModel(name="Payout"),
        migrations.DeleteModel(name="Result"),
    ]
