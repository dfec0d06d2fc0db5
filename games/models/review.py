from django.db import models


class Review(models.Model):
    match = models.OneToOneField("Match", models.CASCADE, related_name="review")

    def __str__(self) -> str:
        return f"review of {self.match}"
