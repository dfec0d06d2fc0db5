from django.db import models
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _


class Notice(models.Model):
    """A few words to the whole site. One language may be left out, and its readers then get the other."""

    arabic = models.TextField(blank=True)
    english = models.TextField(blank=True)
    posted_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()

    class Meta:
        verbose_name = _("site notice")
        verbose_name_plural = _("site notices")

    def __str__(self) -> str:
        return (self.arabic if get_language() == "ar" else self.english) or self.arabic or self.english

    @property
    def is_showing(self) -> bool:
        return self.ends_at > timezone.now()
