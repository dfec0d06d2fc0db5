from random import Random

import pytest

from engine.record import replay
from engine.record.sheet import score_sheet
from engine.rules import PRESETS, house_rules
from games.models import Match
from games.tables import matches
from tests.games.positions import ALL_PASS
from tests.support.tables import is_over, play_until, started_table

RULES = {**PRESETS, "house": house_rules("classic", doubling=True, reverse_kaboot=True)}


def download(client, table):
    return client.get(f"/m/{table.match.slug}/record.json")


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_record_replays_to_the_stored_score(client_for, rules):
    table = started_table(rules=rules)
    state = play_until(table, is_over, Random(152))
    host, stored = client_for(table.host), Match.objects.get()
    record = download(host, table)
    assert f'href="{record.request["PATH_INFO"]}"' in host.get(table.get_absolute_url()).text
    assert record["Content-Disposition"].startswith("attachment")
    _, results, match, _conceded_by = replay(record.json())
    assert (match.rules, match.score, match.winner) == (
        rules,
        (stored.score_0, stored.score_1),
        stored.winner,
    )
    assert tuple(results) == state.progress.results


@pytest.mark.parametrize("moves", ["", "0 sun", ALL_PASS], ids=["dealt", "in play", "between hands"])
def test_nobody_gets_the_record_of_an_unfinished_match(client_for, moves):
    table = started_table(moves=moves)
    assert [download(client_for(who), table).status_code for who in (table.host, None)] == [404, 404]


def test_a_conceded_match_replays_as_far_as_it_went(client_for):
    table = started_table(moves="0 sun")
    matches.concede(table.match, 0)
    record = download(client_for(), table).json()
    assert (record["conceded_by"], replay(record).match.hand.moves) == (0, ((0, "sun"),))
    assert score_sheet(1, replay(record)).endswith("Team 0 conceded the match, at 0 : 0.")
