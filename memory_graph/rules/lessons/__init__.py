"""What a manager teaches in Training, read by rules when no model is configured."""

from memory_graph.rules.lessons.corrections import corrects
from memory_graph.rules.lessons.keeping_secrets import asks_to_keep_secret
from memory_graph.rules.lessons.notes import Lesson, lessons_in

# Recorded with each note, so change it whenever the rules would read a message differently.
LESSONS_VERSION = "lessons-3"

__all__ = ["LESSONS_VERSION", "Lesson", "asks_to_keep_secret", "corrects", "lessons_in"]
