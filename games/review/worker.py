async def keep_reviewing() -> None:
    """Runs inside `baloot` for as long as it serves."""
