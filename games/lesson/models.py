from django.db import models

from accounts.models import Player


class LessonDone(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="lessons_done", db_index=False)
    lesson = models.CharField(max_length=16)  # a key of `short_lessons.LESSONS`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "lesson"], name="one_lesson_done")]

    def __str__(self) -> str:
        return self.lesson
