"""Carrying on from a backup: choosing it, seeing what it holds, and restoring it."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib import auth
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.forms.base import valid
from campaign.hall.storage import going_back, staging
from campaign.hall.storage.backups import copying, folders, retention
from campaign.hall.storage.backups.retention import Backup
from campaign.hall.storage.forms import BackupChoiceForm, RestoreForm
from campaign.models import Account, Campaign
from campaign.rules.refusal import Refusal
from campaign.services import accounts
from campaign.views.access import Visit, for_owner, not_a_tap
from campaign.views.responses import page


@for_owner
@not_a_tap
def choose(request: Visit) -> HttpResponse:
    listed = {
        folder: {_key(backup): backup for backup in retention.contents(folder)}
        for folder in [*folders.elsewhere(), folders.first()]
    }
    offered = {key: one.path for backups in listed.values() for key, one in backups.items()}
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = BackupChoiceForm(offered, *posted)
    if form.is_valid():
        try:
            path, file = form.cleaned_data["listed"], form.cleaned_data["file"]
            ticket = staging.stage(path, path.name) if path else _stage_upload(file)
            return redirect("preview-restore", ticket)
        except Refusal as refusal:
            form.add_error(None, refusal.sentence)
    return page(
        request,
        "hall/storage/choose_backup.html",
        form=form,
        listed={folder: list(found.items()) for folder, found in listed.items() if found},
        own_folder=folders.first(),
    )


@for_owner
@require_safe
def preview(request: Visit, ticket: str) -> HttpResponse:
    if (report := staging.report_of(ticket)) is not None:
        return page(
            request,
            "hall/storage/restored.html",
            report=report,
            campaigns=Campaign.objects.filter(archived=False),
            has_a_stick=settings.HOSTED or folders.second() is not None,
        )
    found = staging.preview(ticket)
    return page(request, "hall/storage/restore_preview.html", ticket=ticket, preview=found)


@for_owner
@not_a_tap
@require_POST
def restore(request: Visit, ticket: str) -> HttpResponse:
    only = valid(RestoreForm(request.POST))["only"]
    going_back.restore(ticket, request.account, str(request.session.session_key), only)
    _stay_signed_in(request, accounts.owner_named(request.account.name))
    return redirect("preview-restore", ticket)


def _stay_signed_in(request: Visit, account: Account) -> None:
    """Not `auth.login`, whose new cookie would be lost if the button were pressed twice."""
    request.session[auth.SESSION_KEY] = str(account.pk)
    request.session[auth.HASH_SESSION_KEY] = account.get_session_auth_hash()


def _stage_upload(file: "UploadedFile[bytes]") -> str:
    with copying.scratch_folder() as scratch:
        (saved := Path(scratch, "upload")).write_bytes(file.read())
        return staging.stage(saved, f"“{file.name}”")


def _key(backup: Backup) -> str:
    """So that a form never names a path."""
    return hashlib.sha256(bytes(backup.path)).hexdigest()[:16]
