"""Text that must mean the same after a save."""


def as_saved(text: str) -> str:
    """`text` with each pair of surrogates joined into its character, as reading JSON joins it.

    Tk and JavaScript can hand over an emoji in two such halves.
    """
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
