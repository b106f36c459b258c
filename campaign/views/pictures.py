from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag

from campaign.access import Request
from campaign.models import Picture


def picture(request: Request, campaign_id: int) -> HttpResponse:
    """For members. A browser may keep it, but asks each time whether it still may show it."""
    pictures = Picture.objects.filter(campaign__members__user=request.user).defer("data")
    picture = get_object_or_404(pictures, pk=campaign_id)
    etag = quote_etag(picture.digest)
    response = get_conditional_response(request, etag=etag) or HttpResponse(
        bytes(picture.data), content_type="image/webp"
    )
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response
