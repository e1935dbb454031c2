from enum import StrEnum

from django.db import models

from campaign.rules import subjects
from campaign.rules.tokens import Tokens

NAME_LENGTH = 60
REASON_LENGTH = 200
TABLE_LENGTH = 30


def choices(words: type[StrEnum]) -> list[tuple[str, str]]:
    """The rules' own enums as field choices, since the rules cannot import Django's."""
    return [
        (word.value, getattr(word, "label", word.replace("_", " ").capitalize())) for word in words
    ]


class TokenFields(models.Model):
    renown = models.IntegerField(default=0)
    infamy = models.IntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def tokens(self) -> Tokens:
        return Tokens(self.renown, self.infamy)


class Topic(models.Model):
    """A row that actions can list among their subjects."""

    class Meta:
        abstract = True

    @property
    def subject(self) -> str:
        return self.subject_for(self.pk)

    @classmethod
    def subject_for(cls, pk: int) -> str:
        return subjects.name(str(cls._meta.model_name), pk)

    @classmethod
    def subject_prefix(cls) -> str:
        return subjects.prefix(str(cls._meta.model_name))

    @classmethod
    def is_subject(cls, subject: str) -> bool:
        """Whether it names a row of this model."""
        return subject.startswith(cls.subject_prefix())
