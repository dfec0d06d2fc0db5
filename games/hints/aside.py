from games.live.asides import Aside


class HintAside(Aside):
    topic = "hint"
