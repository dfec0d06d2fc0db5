from contextlib import suppress

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse

from .guests import write_guest_cookie
from .models import Device


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if not session.modified:
            # A sign-in replaces the cookie while other tabs still poll with the old one. Django would answer
            # them by deleting the cookie, which by then is the new one.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        response = super().process_response(request, response)
        if session.modified and (user_id := session.get(auth.SESSION_KEY)):
            with suppress(IntegrityError):  # the session or the account has just gone
                Device.objects.get_or_create(session_id=session.session_key, user_id=user_id)
        write_guest_cookie(request, response)
        return response
