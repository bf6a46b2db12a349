"""The JSON front end: one object a line out, one reply a line in."""

from coach.notation.replies import parse_reply
from coach.practice import ports
from coach.ui import phrases
from coach.ui.json.conversation import event_json, prompt_json, verdict_json
from coach.ui.live.line_reader import LineReader
from coach.ui.streams import emit_json, warn


class JsonFrontEnd:
    """Asks a run of questions for another program, as lines of JSON."""

    def __init__(self) -> None:
        """Set up to print questions as lines of JSON, and read replies from standard input."""
        self._reader = LineReader()

    def ask(
        self, prompt: ports.Prompt, progress: ports.SittingProgress, seconds: float | None
    ) -> ports.Reply:
        """Print a prompt as JSON, and return the reply read, or `TIME_UP` after `seconds`.

        With `seconds` None there is no time limit. `progress` is not used.
        """
        emit_json(prompt_json(prompt))
        return parse_reply(prompt, self._reader.read(seconds))

    def answered(self, feedback: ports.Feedback | None) -> None:
        """Print the verdict on an answer as JSON. None prints nothing."""
        if feedback:
            emit_json(verdict_json(feedback))

    def tell(self, event: ports.Event) -> None:
        """Print an event as JSON, if it has a JSON form. A save warning goes to standard error."""
        if isinstance(event, ports.SaveStatus):
            warn(phrases.save_status_message(event))
        elif line := event_json(event):
            emit_json(line)
