from games.live.asides import Aside


class FairAside(Aside):
    topic = "fair"
