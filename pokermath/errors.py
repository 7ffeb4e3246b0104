class InputError(ValueError):
    """Input that can't be used. The message is written for the player who typed it.

    `field` names the argument at fault where a call takes several, and `seat` (counted from 1)
    the player whose input it was. `code` names the fault, for a caller that treats some faults in
    its own way: the message may be reworded in any release.
    """

    def __init__(
        self,
        message: str,
        field: str | None = None,
        seat: int | None = None,
        *,
        code: str = "invalid",
    ) -> None:
        super().__init__(message)
        self.field = field
        self.seat = seat
        self.code = code
