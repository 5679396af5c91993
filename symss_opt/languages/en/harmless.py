"""What may differ between two English texts that say the same."""

from symss_opt.languages import words
from symss_opt.languages.harmless import Harmless, equivalents

HARMLESS = Harmless(
    courtesies=equivalents(
        """hi, hello, hey, hi there, hello there, hi all, hi team, hello team, dear sir or madam,
        excuse me, sorry to bother you, quick question, if you don't mind, i hope you are well,
        if it is not too much trouble, if it's not too much trouble, if possible; good morning;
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
    request_frames=words(
        """i'd+be+grateful+if+you+could i+would+be+grateful+if+you+could i+would+like+you+to
        i'd+like+you+to i+want+you+to i+need+you+to would+you+be+so+kind+as+to do+me+a+favour+and
        do+me+a+favor+and"""
    ),
    equivalents=equivalents(
        """every, each, all, every single, each and every; may, might; am, 'm; are, 're; have, 've;
        let us, let 's; can you, could you; how do i, how can i; how do we, how can we;
        someone, somebody; anyone, anybody; everyone, everybody; nobody, no one;
        each other, one another; if, in the event that, on condition that, providing that;
        until, till; so that, in order that; therefore, thus, hence, consequently; among, amongst;
        with, along with, together with; for example, for instance, e.g; versus, vs;
        daily, every day, each day; weekly, every week; monthly, every month;
        yearly, annually, every year; north, northwards; south, southwards; east, eastwards;
        west, westwards; down, downwards; up, upwards; north of, to the north of;
        south of, to the south of; east of, to the east of; west of, to the west of;
        doctor, dr; reference, ref; limited, ltd; incorporated, inc; corporation, corp;
        department, dept; approximately, approx; ain't, aint"""
    ),
    every_word="every",
    commuting_words=words("add sum total multiply product average mean gcd lcm maximum minimum"),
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
