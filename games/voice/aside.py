from games.live.asides import Aside


class VoiceAside(Aside):
    topic = "voice"
