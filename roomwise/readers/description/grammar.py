"""Reads a sentence left to right, attaching each trait, place and mood to its noun phrase."""

from dataclasses import replace

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.readers.description import lookahead
from roomwise.readers.description.phrases import Mood, Phrase
from roomwise.readers.description.tokens import Token, sentences
from roomwise.readers.description.words import MODIFIERS, NOUNS, PHOTOGRAPHS, TRAITS, Tag

_NO_GROUND = {"in_corner"}


def parse(text: str, ontology: Ontology) -> list[Phrase]:
    """Every noun phrase of the text, in order."""
    phrases: list[Phrase] = []
    heading: _Sentence | None = None  # a line such as "Wish list:" governs the lines under it
    for tokens in sentences(text, ontology):
        is_heading = len(tokens) > 1 and tokens[-2].text == ":"
        sentence = _Sentence(tokens, phrases)
        if heading and not is_heading:
            sentence.mood, sentence.room = heading.mood, heading.room
        sentence.read()
        heading = sentence if is_heading else None if tokens[-1].text.count("\n") > 1 else heading
    return phrases


class _Sentence:
    def __init__(self, tokens: list[Token], phrases: list[Phrase]) -> None:
        self.only = any(token.text in ("only", "just") for token in tokens)
        self.question = lookahead.question_start(tokens)
        self.tokens = [token for token in tokens if token.tag is not Tag.FILLER]
        self.phrases = phrases
        self.pending: list[Token] = []  # modifiers that are waiting for their noun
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

    def read(self) -> None:
        for at, token in enumerate(self.tokens):
            if token.start >= self.question and self.mood != "supposed":
                self.flush(token)
                self.new_clause()
                self.mood = "supposed"
            if token.tag in NOUNS and lookahead.is_compound(self.tokens, at, self.pending):
                self.pending.append(replace(token, tag=Tag.WORD))
            elif token.tag in NOUNS:
                self.noun(at)
            elif token.tag in MODIFIERS:
                if token.tag is Tag.DETERMINER and token.meaning != "another":
                    self.flush(token)
                self.pending.append(token)
            elif lookahead.joins_modifiers(self.tokens, at, self.pending, self.predicate):
                self.pending.append(token)
            else:
                axes = [waiting for waiting in self.pending if waiting.tag is Tag.AXIS]
                if token.tag is Tag.OF and axes:  # "the width of the bed is 140": the axis waits for its number
                    self.tokens[at + 1 :] = lookahead.before_quantity(self.tokens[at + 1 :], axes[0])
                    self.pending = []
                    continue
                self.flush(token)
                self.connective(at)

    def noun(self, at: int) -> None:
        head = self.tokens[at]
        follows_noun = self.last is not None and self.link is None
        is_complement = self.predicate and self.link is not None and self.link.tag is Tag.BE and self.about_thing()
        cut = lookahead.trailing(self.tokens, at, self.pending, is_complement) if follows_noun or is_complement else 0
        self.pending, modifiers = self.pending[:cut], self.pending[cut:]
        self.flush(head)
        phrase = Phrase.of(modifiers, head)
        if head.text in PHOTOGRAPHS and lookahead.is_the_photograph(self.tokens, at, phrase, self.phrases):
            self.new_clause()
            return
        if head.tag is Tag.PRONOUN and self.last and head.text in ("that", "which"):
            self.subjects, self.link = [self.last if self.last.kind or not self.subjects else self.subjects[-1]], None
            return
        self.add(phrase, lookahead.has_verb(self.tokens, at), lookahead.ends_in_or(self.tokens, at))

    def about_thing(self) -> bool:
        return any((s.kind and not s.is_class) or s.head.tag is Tag.SURFACE for s in self.subjects)

    def add(self, phrase: Phrase, has_verb: bool = False, ends_in_or: bool = False) -> None:
        link = self.link.tag if self.link else None
        if self.last and link in (None, Tag.AND):
            self.carry_mood(phrase, has_verb, ends_in_or)
        phrase.mood, phrase.only, phrase.sentence = self.mood, self.only, self.tokens[0].start
        phrase.is_identity = link is Tag.BE and self.predicate and not self.about_thing()
        if self.mood == "supposed" and link is Tag.AND and self.last and self.last.determiner == "my":
            phrase.determiner = phrase.determiner or "my"  # "with my grey sofa and white walls"
        if self.link and link is Tag.PLACE:
            self.ground(self.link.meaning, phrase)
        elif link is Tag.AND and self.last and self.last.is_ground and lookahead.is_second_ground(self.tokens, phrase, has_verb):
            self.last = None
            self.ground("beside", phrase)
        elif link is Tag.OF and self.last and self.last.head.tag is not Tag.WORD:
            depicted = self.last.kind and self.last.kind.is_a("artwork", "ornament")
            phrase.mood, phrase.is_ground = "ignored" if depicted else phrase.mood, True
        elif link is Tag.BE and (renamed := self.renamed_by(phrase)):
            renamed.becomes = phrase if self.mood == "fact" else None
            self.link = None
            return
        else:
            self.figure(phrase, coordinated=link is Tag.AND and not self.predicate)
        if phrase.head.tag is Tag.PRONOUN:
            phrase.same_as = self.antecedent(phrase)
        if phrase.head.tag is not Tag.ROOM:
            phrase.within = phrase.owner if phrase.owner and phrase.owner.room_type else self.room
        if phrase.room_type and not phrase.owner and (not phrase.is_ground or not self.subjects):
            self.room = phrase
        self.phrases.append(phrase)
        self.last, self.link = phrase, None

    def carry_mood(self, phrase: Phrase, has_verb: bool, ends_in_or: bool) -> None:
        """Ends a denial or a wish where its list ends: "no TV or rug" goes on, and "no TV, a grey rug" doesn't."""
        joiner = self.link.meaning if self.link else None
        listed = joiner == "or" or (ends_in_or and joiner == ",")
        bare = not phrase.determiner and not phrase.count and not phrase.known.colour
        goes_on = {
            "denied": listed or (joiner == "and" and bare and not has_verb),
            "removed": listed or (joiner is not None and phrase.definite and not has_verb),
            "wanted": not has_verb,
            "ignored": not has_verb,
        }
        if not goes_on.get(self.mood, True):
            self.mood, self.subjects = "fact", []

    def figure(self, phrase: Phrase, coordinated: bool) -> None:
        if self.link and self.link.tag in (Tag.WITH, Tag.HAVE):
            self.owner = self.subjects[-1] if self.subjects and self.link.tag is Tag.HAVE else self.last
        elif phrase.determiner or not (self.link and self.link.meaning == "and"):
            closes = self.link and self.link.meaning == "and" and self.tokens[self.tokens.index(self.link) - 1].text == ","
            self.owner = self.owner if self.owner and not self.owner.kind else None
            self.owner = self.owner.owner or self.owner if self.owner and closes else self.owner
        phrase.owner = self.owner
        phrase.put_at = [*self.fronted] if phrase.kind else []
        if self.more and not phrase.definite:
            phrase.determiner = "another"
        alike = self.subjects and self.link and self.link.meaning != "," and not self.subjects[-1].places
        together = coordinated and alike and self.subjects[-1].definite >= phrase.definite
        self.subjects = [*self.subjects, phrase] if together else [phrase]
        self.predicate = False

    def ground(self, relation: str, phrase: Phrase) -> None:
        phrase.is_ground = True
        if phrase.mood in ("denied", "removed") or (phrase.mood == "wanted" and phrase.definite):
            phrase.mood = "fact" if phrase.definite else "ignored"
        if phrase.head.tag is Tag.ROOM and relation != "in":
            phrase.mood = "ignored"  # "next to the kitchen"
        elif phrase.room_type and not self.negated_predicate():
            for subject in self.subjects:
                subject.within = phrase
        self.place(relation, phrase)

    def place(self, relation: str, ground: Phrase | None) -> None:
        if not self.subjects:
            self.fronted.append((relation, ground))
        elif not self.negated_predicate():
            chained = self.last and self.last.is_ground and self.last.kind and self.last.kind.is_a("furniture")
            shared = self.predicate or (self.subjects[-1].definite and len(self.subjects) > 1)
            for figure in [self.last] if chained and self.last else self.subjects if shared else self.subjects[-1:]:
                (figure.put_at if self.predicate and not chained else figure.found_at).append((relation, ground))

    def negated_predicate(self) -> bool:
        return self.predicate and self.mood != "fact"

    def renamed_by(self, phrase: Phrase) -> Phrase | None:
        if len(self.subjects) != 1 or not (subject := self.subjects[0]).definite or not phrase.kind:
            return None
        named = (subject.same_as or subject).kind
        numbers_agree = phrase.determiner == "a" or (phrase.plural and subject.plural and not phrase.determiner)
        if not named or not named.width or not numbers_agree:
            return None
        return subject if subject.kind or _related(named, phrase.kind) else None

    def antecedent(self, pronoun: Phrase) -> Phrase | None:
        """The latest subject that agrees in number. In "a desk with a lamp on it", "it" can't be the lamp."""
        earlier = [p for p in reversed(self.phrases) if p.mood in ("fact", "wanted") and p.head.tag is not Tag.WORD]
        earlier = [p for p in earlier[:20] if not (pronoun.is_ground and p in self.subjects)]
        several = pronoun.head.meaning != "it"
        for phrase in sorted(earlier[:4], key=lambda p: p.is_ground or bool(p.owner and p.owner.kind)):
            named = phrase.same_as or phrase
            if named.head.tag is not Tag.PRONOUN and (named.plural == several or named.head.text.endswith("s") == several):
                return named
        return None

    def flush(self, following: Token) -> None:
        """Deals with modifiers that turned out to have no known noun."""
        tokens, self.pending = self.pending, []
        if not tokens:
            return
        is_complement = self.link is not None and self.link.tag in (Tag.BE, Tag.OF)
        if lookahead.is_unknown_noun(tokens, following, is_complement, follows_noun=bool(self.last and not self.link)):
            self.add(Phrase.of(tokens[:-1], tokens[-1]), following.tag is Tag.BE)
            return
        if following.tag is Tag.PLACE and following.meaning not in ("in", "on", "against", "in_corner", "under"):
            distant = following.meaning == "from" or following.text == "between" or self.predicate
            tokens = [token for token in tokens if not (distant and token.quantity)]  # "2 m from the TV"
        if not any(token.tag in TRAITS for token in tokens):
            return
        if any(token.tag is Tag.AXIS for token in tokens) and not any(token.quantity for token in tokens):
            self.pending = [token for token in tokens if token.tag is Tag.AXIS] if following.tag is Tag.BE else []
            return
        if self.link and self.link.tag is Tag.PLACE and self.link.meaning not in ("in", "facing", "beside"):
            return
        if self.mood == "fact" or (self.mood == "wanted" and not self.subjects):
            for phrase in self.bearers(tokens[0]):
                phrase.said.add(tokens)
        self.link = None

    def bearers(self, token: Token) -> list[Phrase]:
        """Who a loose trait belongs to. With no noun in the sentence, it is as if it began "it is"."""
        if not self.subjects and not self.last:
            self.link = None
            self.add(Phrase(replace(token, tag=Tag.PRONOUN, text="", meaning="it")))
        if self.last and not self.predicate and not (self.last.is_ground and self.link and self.subjects):
            return [self.last]
        return self.subjects

    def connective(self, at: int) -> None:
        token = self.tokens[at]
        if self.link and self.link.tag is Tag.PLACE and token.tag is not Tag.OF and self.last and self.last.kind:
            for subject in self.subjects[-1:]:  # "a bed with a mirror above"
                if subject.owner and subject.owner.kind:
                    subject.found_at.append((self.link.meaning, subject.owner))
        match token.tag:
            case Tag.PLACE if token.meaning in _NO_GROUND:
                self.place(token.meaning, None)
                self.link = None
                return
            case Tag.PLACE if self.link and self.link.tag is Tag.AND:
                self.last = self.subjects[-1] if self.subjects else None
            case Tag.OF if self.last and self.last.head.tag is Tag.WORD and self.last.is_ground:
                token = replace(token, tag=Tag.PLACE, meaning=self.take_back_ground())  # "on the end of the bed"
            case Tag.BE:
                self.predicate = bool(self.subjects)
            case Tag.WITH | Tag.HAVE if self.mood == "removed" and token.tag is Tag.WITH:
                self.change_mood("fact")  # "replaced the sofa with a daybed"
            case Tag.OPENER | Tag.BUT:
                self.clause_boundary(token)
            case Tag.NOT | Tag.REMOVE | Tag.GONE | Tag.WISH | Tag.WISHED | Tag.ELSEWHERE:
                self.mood_word(token, self.tokens[at + 1])
                return
            case Tag.COMPLETE:
                self.completion(token)
                return
            case Tag.MORE:
                self.more = True
                self.change_mood("fact" if self.mood == "removed" else self.mood)
                return
        self.link = token

    def take_back_ground(self) -> str:
        for places in (self.fronted, *(p for s in self.subjects for p in (s.found_at, s.put_at))):
            if places and places[-1][1] is self.last:
                return places.pop()[0]
        return "from"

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
        moods: dict[Tag, Mood] = {Tag.NOT: "denied", Tag.REMOVE: "removed", Tag.GONE: "removed", Tag.ELSEWHERE: "ignored"}
        mood = moods.get(token.tag, "wanted")
        ends = following.tag in (Tag.STOP, Tag.AND, Tag.BUT)
        if token.tag is Tag.NOT and following.tag is Tag.AND:
            return  # "No, the sofa is blue"
        if token.tag is Tag.WISHED or (self.subjects and (ends or token.tag is Tag.ELSEWHERE)):  # "the rug is gone"
            for subject in self.subjects:
                subject.mood = "removed" if mood == "denied" else mood
            return
        if self.mood in ("denied", "wanted") and mood != self.mood and not (self.last and self.link and self.link.tag is Tag.AND):
            mood = "ignored"  # "don't want a TV", "want to get rid of the rug"
        if not self.predicate or (self.link and self.link.tag is Tag.AND and token.text != "not"):
            self.last = None
            self.link = self.link if self.link and self.link.tag in (Tag.WITH, Tag.HAVE) else None
        self.mood = mood

    def completion(self, token: Token) -> None:
        about = [(subject.same_as or subject) for subject in self.subjects if token.meaning == "empty"]
        about_room = not any(phrase.head.tag in (Tag.THING, Tag.SURFACE, Tag.WORD) for phrase in about)
        if about_room and self.mood == "fact" and lookahead.is_unqualified(self.tokens, token):
            self.phrases.append(Phrase(replace(token, tag=Tag.ROOM), complete=True, within=self.room))


def _related(one: Kind, other: Kind) -> bool:
    return one.is_a(other.id) or other.is_a(one.id) or one.parents == other.parents
