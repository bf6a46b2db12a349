"""The JSON front end: one object a line out, one reply a line in."""

from coach.notation.replies import parse_reply
from coach.practice import ports
from coach.ui import phrases
from coach.ui.json.conversation import event_json, prompt_json, verdict_json
from coach.ui.live.line_reader import LineReader
from coach.ui.streams import emit, warn


class JsonFrontEnd:
    def __init__(self) -> None:
        self._reader = LineReader()

    def ask(
        self, prompt: ports.Prompt, progress: ports.SittingProgress, seconds: float | None
    ) -> ports.Reply:
        emit(prompt_json(prompt))
        return parse_reply(prompt, self._reader.read(seconds))

    def answered(self, feedback: ports.Feedback | None) -> None:
        if feedback:
            emit(verdict_json(feedback))

    def tell(self, event: ports.Event) -> None:
        if isinstance(event, ports.SaveStatus):
            warn(phrases.saving(event))
        elif line := event_json(event):
            emit(line)
