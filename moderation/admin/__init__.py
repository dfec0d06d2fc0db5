"""The admin's own sections. A feature adds more in its admin.py."""

from django.contrib.admin import site
from django.contrib.auth.models import Group

from accounts.models import Player, User, Word
from games.cups.models import Cup
from games.groups.models import Group as Majlis
from games.models import Match, Table
from moderation.models import Entry, Notice, Report, Sanction

from .cups import CupAdmin
from .majlis import MajlisAdmin
from .matches import MatchAdmin, TableAdmin
from .notices import NoticeAdmin
from .players import PlayerAdmin, SanctionAdmin
from .reports import ReportAdmin
from .staff import AccountAdmin, GroupAdmin
from .trail import EntryAdmin
from .words import WordAdmin

site.unregister(Group)  # django.contrib.auth's own, which came with its `UserAdmin`

# In the order of the first page.
site.register(Report, ReportAdmin)
site.register(Player, PlayerAdmin)
site.register(Table, TableAdmin)
site.register(Match, MatchAdmin)
site.register(Majlis, MajlisAdmin)
site.register(Cup, CupAdmin)
site.register(Sanction, SanctionAdmin)
site.register(Notice, NoticeAdmin)
site.register(Word, WordAdmin)
site.register(Entry, EntryAdmin)
site.register(User, AccountAdmin)
site.register(Group, GroupAdmin)
