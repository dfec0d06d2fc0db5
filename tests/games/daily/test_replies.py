import asyncio

from games.daily import entries, replies
from games.live.arrivals import arriving


def test_after_a_restart_the_phones_are_seated_before_the_expert_is_loaded(run, deal_set, monkeypatch):
    entries.draw_deals(deal_set)
    deal, events = deal_set.deals.first(), []
    monkeypatch.setattr(replies, "core_is_loaded", lambda: False)
    monkeypatch.setattr(replies, "load_core", lambda folder: events.append("loaded"))

    async def restart():
        with arriving("another table"):
            await asyncio.sleep(0.15)
            reply = asyncio.create_task(replies.reply_at_table(deal.pk, deal.dealt()))
            await asyncio.sleep(0.3)
            events.append("seated")
        return await reply

    assert run(restart()) in deal.dealt().legal(deal.dealt().turn)
    assert events == ["seated", "loaded"]
