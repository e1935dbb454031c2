from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0018_keep_what_accounts_can_do")]

    operations = [migrations.RemoveField(model_name="account", name="role")]
