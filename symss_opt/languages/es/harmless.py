"""What may differ between two Spanish texts that say the same."""

from symss_opt.languages import words
from symss_opt.languages.harmless import Harmless, equivalents

HARMLESS = Harmless(
    courtesies=equivalents(
        """hola, buenas, disculpe, perdone; buenos días, buenos dias; buenas tardes; buenas noches;
        gracias, muchas gracias, gracias de antemano, saludos, un saludo, atentamente"""
    ),
    bare_greetings=words("hola"),
    question_frames=words(
        """podría+decirme podrías+decirme puede+decirme puedes+decirme me+podría+decir
        me+podrías+decir me+puede+decir me+puedes+decir quisiera+saber me+gustaría+saber"""
    ),
    equivalents=equivalents(
        """solo, sólo, solamente, únicamente; quizá, quizás, tal vez; excepto, salvo; todavía, aún;
        nunca, jamás; y, e; o, u; si, siempre que, siempre y cuando; doctor, dr; doctora, dra;
        señor, sr; señora, sra"""
    ),
    commuting_words=words("sumar suma multiplicar producto media"),
    articled_words=words("poco número"),
    mention_words=words("palabra sinónimo antónimo letra sílaba rimar pronunciar definir traducir"),
    duration_words=words("durante desde"),
    manner_endings=("mente",),
    idle_accents=("ón", "ún", "ién", "ués", "ico", "ica", "icos", "icas"),
    placing_words=words("situado situada situados situadas ubicado ubicada ubicados ubicadas"),
    placing_prepositions=words("en"),
    near_words=words("cerca junto"),
    directions=words("de desde a hacia hasta"),
    ordering_words=words(
        "respectivamente orden ordena ordenar secuencia prioridad primero luego después"
    ),
    focus_words=words("solo incluso casi siempre todavía primero luego"),
)
