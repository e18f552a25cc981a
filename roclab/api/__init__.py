"""From inputs and choices to a result: the one way that Python and the command take."""
