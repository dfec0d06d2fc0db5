from django.apps import apps

from accounts.models import Player
from games.core.player_data import player_data
from tests.support.tables import new_player


def test_every_model_that_points_at_a_player_is_merged_and_exported():
    pointing = {
        model
        for model in apps.get_models()
        if any(field.related_model is Player for field in (*model._meta.fields, *model._meta.many_to_many))
    }
    assert len(pointing) > 10
    unanswered = pointing - {model for each in player_data for model in each.models}
    assert not unanswered, "name each in a PlayerData, in its app's player_data.py"


def test_each_app_can_merge_and_exports_fields_of_its_own(db):
    guest, player = new_player(), new_player()
    for each in player_data:
        each.merge(guest, player)
    fields = [field for each in player_data for field in each.export(player)]
    assert len(fields) == len(set(fields))
