from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse


class PatientSessionMiddleware(SessionMiddleware):
    """Leaves a dead session's cookie alone.

    A sign-in replaces the cookie while other tabs are still polling or reloading with the old one. Django
    would answer them by deleting the cookie, which by then is the new one.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not request.session.modified:
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return super().process_response(request, response)
