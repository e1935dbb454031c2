"""Every account had one role on the whole server. Each keeps what that let it do."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_roles(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    accounts, campaigns, roles, invitations = (
        apps.get_model("campaign", name).objects.using(editor.connection.alias)
        for name in ("Account", "Campaign", "CampaignRole", "Invitation")
    )
    accounts.filter(role="control").update(is_owner=True)
    for account in accounts.filter(role="organiser"):
        for campaign in campaigns.all():
            roles.create(account=account, campaign=campaign, role="organiser")
    # From now on, an invitation that names no campaign makes an owner.
    for_organisers = invitations.filter(role="organiser", account=None)
    if latest := campaigns.order_by("pk").last():
        for_organisers.update(campaign=latest)
    else:
        for_organisers.delete()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0017_roles_by_campaign")]

    operations = [migrations.RunPython(give_roles, migrations.RunPython.noop)]
