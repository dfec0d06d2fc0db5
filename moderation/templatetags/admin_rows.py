from typing import Any

from django import template
from django.contrib.admin.utils import display_for_field
from django.db.models import Model

register = template.Library()


@register.filter
def value_of(row: Model, field: Any) -> str:
    return display_for_field(getattr(row, field.name), field, "-")
