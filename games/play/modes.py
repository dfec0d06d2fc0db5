from games.core.modes import Mode, register_mode


@register_mode
class Casual(Mode):
    """Against the computer, with friends, or from the lobby."""

    name = "casual"
