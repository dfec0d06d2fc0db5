from games.live.asides import Aside


class ChatAside(Aside):
    topic = "chat"
