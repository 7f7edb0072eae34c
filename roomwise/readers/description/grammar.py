"""Reads a sentence left to right, attaching each trait, place and mood to its noun phrase."""

from dataclasses import replace

from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import stem
from roomwise.readers.description import lookahead
from roomwise.readers.description.clause import Clause
from roomwise.readers.description.phrases import Phrase
from roomwise.readers.description.tokens import Token, sentences
from roomwise.readers.description.words import KELVIN, MODIFIERS, NOUNS, OUTSIDERS, PHOTOGRAPHS, TRAITS, Tag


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


class _Sentence(Clause):
    def __init__(self, tokens: list[Token], phrases: list[Phrase]) -> None:
        super().__init__()
        self.only = any(token.text in ("only", "just") for token in tokens)
        self.question = lookahead.question_start(tokens)
        self.tokens = [token for token in tokens if token.tag is not Tag.FILLER]
        self.phrases = phrases
        self.after_comma = False
        self.pending: list[Token] = []  # modifiers that are waiting for their noun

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

    def add(self, phrase: Phrase, has_verb: bool = False, ends_in_or: bool = False) -> None:
        link = self.link.tag if self.link else None
        if self.last and link in (None, Tag.AND):
            self.carry_mood(phrase, has_verb, ends_in_or)
        self.mood = "mooted" if self.mood == "denied" and phrase.scarce else self.mood
        phrase.mood, phrase.only, phrase.sentence = self.mood, self.only, self.tokens[0].start
        phrase.is_identity = link is Tag.BE and self.predicate and not self.about_thing()
        if self.mood == "supposed" and link is Tag.AND and self.last and self.last.determiner == "my":
            phrase.determiner = phrase.determiner or "my"  # "with my grey sofa and white walls"
        if self.link and link is Tag.PLACE:
            self.ground(self.link.meaning, phrase)
        elif (
            link is Tag.AND
            and self.last
            and self.last.is_ground
            and lookahead.is_second_ground(self.tokens, phrase, has_verb)
        ):
            self.last = None
            self.ground("beside", phrase)
        elif link is Tag.OF and self.last and self.last.head.tag is not Tag.WORD:
            depicted = self.last.kind and self.last.kind.is_a("artwork", "sculpture", "photo-frame")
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

    def figure(self, phrase: Phrase, coordinated: bool) -> None:
        if self.link and self.link.tag in (Tag.WITH, Tag.HAVE):
            self.owner = self.subjects[-1] if self.subjects and self.link.tag is Tag.HAVE else self.last
        elif phrase.determiner or not (self.link and self.link.meaning == "and"):
            closes = self.link and self.link.meaning == "and" and self.after_comma
            self.owner = self.owner if self.owner and not self.owner.kind else None
            self.owner = self.owner.owner or self.owner if self.owner and closes else self.owner
        phrase.owner = self.owner
        phrase.put_at = [*self.fronted] if phrase.kind and not (self.owner and self.owner.kind) else []
        if self.more and not phrase.definite:
            phrase.determiner = "another"
        alike = self.subjects and self.link and self.link.meaning != "," and not self.subjects[-1].places
        together = coordinated and alike and self.subjects[-1].definite >= phrase.definite
        self.subjects = [*self.subjects, phrase] if together else [phrase]
        self.predicate = False

    def ground(self, relation: str, phrase: Phrase) -> None:
        phrase.is_ground = True
        if not phrase.determiner and not phrase.count:  # "mirror above sink"
            phrase.determiner = "the"
        if phrase.mood in ("denied", "removed", "mooted") or (phrase.mood == "wanted" and phrase.definite):
            phrase.mood = "fact" if phrase.definite else "ignored"
        if phrase.head.tag is Tag.ROOM and relation != "in" and (relation, phrase.determiner) != ("from", "my"):
            phrase.mood = "ignored"  # "next to the kitchen"
        elif phrase.room_type and relation == "in" and not self.negated_predicate():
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

    def renamed_by(self, phrase: Phrase) -> Phrase | None:
        if len(self.subjects) != 1 or not (subject := self.subjects[0]).definite or not phrase.kind:
            return None
        named = (subject.same_as or subject).kind
        numbers_agree = phrase.determiner == "a" or (phrase.plural and subject.plural and not phrase.determiner)
        if not named or not named.width or not numbers_agree:
            return None
        akin = named.is_a(phrase.kind.id) or named.parents == phrase.kind.parents  # "it's a corner sofa"
        return subject if subject.kind or akin else None

    def antecedent(self, pronoun: Phrase) -> Phrase | None:
        """The latest subject that agrees in number. In "a desk with a lamp on it", "it" can't be the lamp."""
        earlier = [p for p in reversed(self.phrases) if p.mood != "ignored" and p.head.tag is not Tag.WORD]
        earlier = [p for p in earlier[:20] if not (pronoun.is_ground and p in self.subjects)]
        several = pronoun.head.meaning in ("they", "other")
        for phrase in sorted(earlier[:4], key=lambda p: p.is_ground or bool(p.owner and p.owner.kind)):
            named = phrase.same_as or phrase
            if named.head.tag is not Tag.PRONOUN and (
                named.plural == several or named.head.text.endswith("s") == several
            ):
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
        if (
            tokens[-1].tag is Tag.MATERIAL
            and not is_complement
            and (surface := lookahead.surface_after(self.tokens, following))
        ):
            self.tokens[surface:surface] = [
                token for token in tokens if token.tag in TRAITS
            ]  # "white tiles on the walls"
            self.subjects = []
            return
        if following.tag is Tag.PLACE and following.meaning not in ("in", "on", "against", "in_corner", "under"):
            distant = following.meaning == "from" or following.text == "between" or self.predicate
            tokens = [token for token in tokens if not (distant and token.quantity)]  # "2 m from the TV"
        if not any(token.tag in TRAITS or token.text in KELVIN for token in tokens):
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
        self.after_comma = self.tokens[at - 1].text == ","
        if self.link and self.link.tag is Tag.PLACE and token.tag is not Tag.OF and self.last and self.last.kind:
            for subject in self.subjects[-1:]:  # "a bed with a mirror above"
                if subject.owner and subject.owner.kind:
                    subject.found_at.append((self.link.meaning, subject.owner))
        match token.tag:
            case Tag.PLACE if token.meaning == "in_corner":
                self.place(token.meaning, None)
                self.link = None
                return
            case Tag.PLACE if self.link and self.link.tag is Tag.AND:
                self.last = self.subjects[-1] if self.subjects else None
            case Tag.OF if self.last and self.last.head.tag is Tag.WORD and self.last.is_ground:
                token = replace(token, tag=Tag.PLACE, meaning=self.take_back_ground())  # "on the end of the bed"
            case Tag.BE:
                if token.text == ":" and self.mood == "mooted":  # "not much in it: a bed, a chair"
                    self.mood, self.subjects = "fact", []
                self.predicate = bool(self.subjects)
            case Tag.HAVE if self.last and stem(self.last.head.text) in OUTSIDERS:
                self.change_mood("ignored")
            case Tag.WITH | Tag.HAVE if (
                self.mood in ("removed", "denied") and self.last and (self.mood == "removed" or self.link)
            ):
                self.change_mood("fact")  # "replaced the sofa with a daybed", "no rug, and has a desk"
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

    def completion(self, token: Token) -> None:
        about = [(subject.same_as or subject) for subject in self.subjects if token.meaning == "empty"]
        about_room = not any(phrase.head.tag in (Tag.THING, Tag.SURFACE, Tag.WORD) for phrase in about)
        if about_room and self.mood == "fact" and lookahead.is_unqualified(self.tokens, token):
            self.phrases.append(Phrase(replace(token, tag=Tag.ROOM), complete=True, within=self.room))
