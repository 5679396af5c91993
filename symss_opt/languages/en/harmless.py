"""What may differ between two English texts that say the same."""

from symss_opt.languages import words
from symss_opt.languages.harmless import Harmless, equivalents

HARMLESS = Harmless(
    courtesies=equivalents(
        """hi, hello, hey, hi there, hello there, hi all, hi team, hello team, dear sir or madam,
        excuse me, sorry to bother you, quick question, if you don't mind; good morning;
        good afternoon; good evening; thanks, thank you, many thanks, thanks a lot, thanks so much,
        thank you very much, thank you so much, thanks in advance, thank you in advance, cheers,
        regards, kind regards, best regards"""
    ),
    bare_greetings=words("hi hello hey"),
    question_frames=words(
        """can+you+tell+me could+you+tell+me can+you+please+tell+me could+you+please+tell+me
        please+tell+me i+was+wondering but+i+was+wondering i+would+like+to+know i'd+like+to+know
        may+i+ask do+you+happen+to+know"""
    ),
    equivalents=equivalents(
        """every, each, all; may, might; am, 'm; are, 're; have, 've; let us, let 's;
        someone, somebody;
        anyone, anybody; everyone, everybody; nobody, no one; each other, one another;
        if, in the event that, on condition that, providing that; among, amongst;
        with, along with, together with; for example, for instance, e.g; north of, to the north of;
        south of, to the south of; east of, to the east of; west of, to the west of; doctor, dr;
        professor, prof; figure, fig; reference, ref; limited, ltd; incorporated, inc;
        corporation, corp; department, dept; versus, vs; approximately, approx"""
    ),
    articled_words=words("few little number"),
    mention_words=words(
        "word synonym antonym spell spelling letter syllable rhyme pronounce define translate"
    ),
    duration_words=words("for since"),
    manner_endings=("ly",),
    before_names=equivalents("in, at"),
    containers=words(
        """bag barrel basket bin bottle bowl box bucket can carton case crate cup dish flask folder
        glass jar jug mug pack packet pan plate pot sack spoon tank tin tray tube"""
    ),
    classifiers=words("river lake island peninsula province district county region"),
    placing_words=words("located situated positioned"),
    placing_prepositions=words("in on at"),
    near_words=words("near beside opposite"),
    posture_verbs=words("stand sit lie park"),
    meanwhile_words=words("while whilst"),
    directions=words("from to into onto"),
    ordering_words=words(
        """respectively order ordered sort sorted rank ranked sequence ratio priority first then
        former latter"""
    ),
    focus_words=words(
        "only just even almost nearly merely solely mainly mostly always again still first then"
    ),
)
