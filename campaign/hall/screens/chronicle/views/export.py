from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.hall.chronicle import export
from campaign.views.access import Visit, for_staff

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@for_staff
@require_safe
def workbook(request: Visit) -> HttpResponse:
    content = export.workbook(request.campaign, with_notes=request.visitor.is_control)
    return _download(content, XLSX, f"{request.campaign.slug}.xlsx")


@for_staff
@require_safe
def ledger(request: Visit) -> HttpResponse:
    name = f"{request.campaign.slug}-ledger.csv"
    return _download(export.ledger(request.campaign), "text/csv; charset=utf-8", name)


def _download(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
