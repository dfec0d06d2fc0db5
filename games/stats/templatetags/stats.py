from django import template

from games.stats.bot_level import bot_level_of

register = template.Library()
register.simple_tag(bot_level_of)
