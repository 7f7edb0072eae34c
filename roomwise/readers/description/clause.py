"""The clause being read: its subjects, and how far a denial, a wish or a question reaches."""

from roomwise.readers.description.phrases import Mood, Phrase
from roomwise.readers.description.tokens import Token
from roomwise.readers.description.words import STILL_DENIES, Tag


class Clause:
    def __init__(self) -> None:
        self.mood: Mood = "fact"
        self.room: Phrase | None = None
        self.more = False
        self.fronted: list[tuple[str, Phrase | None]] = []  # "under the window there is …"
        self.new_clause()

    def new_clause(self) -> None:
        self.subjects: list[Phrase] = []  # the coordinated phrases that a predicate is about
        self.last: Phrase | None = None
        self.link: Token | None = None  # the word that ties the next phrase to what came before
        self.owner: Phrase | None = None
        self.predicate = False

    def about_thing(self) -> bool:
        return any((s.kind and not s.is_class) or s.head.tag is Tag.SURFACE for s in self.subjects)

    def negated_predicate(self) -> bool:
        return self.predicate and self.mood != "fact"

    def clause_boundary(self, token: Token) -> None:
        mid_clause = token.tag is Tag.OPENER and not (self.link and self.link.tag is Tag.AND)
        if mid_clause and self.subjects and self.subjects[-1].definite and token.text != "there" and not self.predicate:
            return  # "the sofa I have is grey"
        if self.subjects:
            self.fronted, self.more = [], False
        if self.last or token.tag is Tag.BUT:
            self.change_mood("fact")
        self.new_clause()

    def change_mood(self, mood: Mood) -> None:
        if self.mood != "supposed":
            self.mood = mood

    def mood_word(self, token: Token, following: Token) -> None:
        if self.mood == "supposed":
            return
        moods: dict[Tag, Mood] = {
            Tag.NOT: "denied",
            Tag.REMOVE: "removed",
            Tag.GONE: "removed",
            Tag.ELSEWHERE: "ignored",
        }
        mood = moods.get(token.tag, "wanted")
        if token.meaning in ("not", "never") and following.tag is Tag.WORD and following.text not in STILL_DENIES:
            mood = "mooted"  # "don't like rugs" isn't "no rugs"
        if mood == "removed" and self.mood == "wanted":
            mood = "mooted"  # "I want the rug gone"
        ends = following.tag in (Tag.STOP, Tag.AND, Tag.BUT)
        if token.tag is Tag.NOT and following.tag is Tag.AND:
            return  # "No, the sofa is blue"
        if token.tag is Tag.WISHED or (self.subjects and (ends or token.tag is Tag.ELSEWHERE)):  # "the rug is gone"
            for subject in self.subjects:
                if token.tag is Tag.ELSEWHERE and subject.kind and not subject.kind.is_a("thing"):
                    continue  # "a door to the outside"
                subject.mood = "removed" if mood == "denied" else mood
            return
        afresh = self.last and (not self.link or self.link.tag is Tag.AND) and token.tag is not Tag.REMOVE
        if self.mood in ("denied", "wanted", "mooted") and mood not in (self.mood, "ignored") and not afresh:
            mood = "mooted"  # "don't want a TV", "want to get rid of the rug"
        if not self.predicate or (self.link and self.link.tag is Tag.AND and token.text != "not"):
            self.last = None
            self.link = self.link if self.link and self.link.tag in (Tag.WITH, Tag.HAVE) else None
        self.mood = mood

    def carry_mood(self, phrase: Phrase, has_verb: bool, ends_in_or: bool) -> None:
        """Ends a denial or a wish where its list ends: "no TV or rug" goes on, and "no TV, a grey rug" doesn't."""
        joiner = self.link.meaning if self.link else None
        listed = joiner == "or" or (ends_in_or and joiner == ",")
        bare = not phrase.determiner and not phrase.count and not phrase.known.colour
        goes_on = {
            "denied": listed or (joiner == "and" and bare and not has_verb),
            "removed": listed or (joiner is not None and phrase.definite and not has_verb),
            "wanted": not has_verb,
            "mooted": listed or (joiner != "," and not has_verb),
            "ignored": not has_verb,
        }
        if not goes_on.get(self.mood, True):
            self.mood, self.subjects = "fact", []
