"""Spanish numbers."""

from symss_opt.languages.numerals import Numerals, counted

_TENS = counted("treinta cuarenta cincuenta sesenta setenta ochenta noventa", start=30, step=10)
_HUNDREDS = counted(
    """cien/ciento doscientos/doscientas trescientos/trescientas cuatrocientos/cuatrocientas
    quinientos/quinientas seiscientos/seiscientas setecientos/setecientas ochocientos/ochocientas
    novecientos/novecientas""",
    start=100,
    step=100,
)

NUMERALS = Numerals(
    words=counted(
        """cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince
        dieciséis diecisiete dieciocho diecinueve veinte veintiuno/veintiuna/veintiún veintidós
        veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve"""
    )
    | _TENS
    | _HUNDREDS,
    scales={
        **dict.fromkeys(("docena", "docenas"), 12.0),
        "mil": 1e3,
        **dict.fromkeys(("millón", "millones"), 1e6),
        **dict.fromkeys(("billón", "billones"), 1e12),
    },
    bare_scales=frozenset({"mil"}),
    ordinals=counted(
        "primero/primer segundo tercero/tercer cuarto quinto sexto séptimo octavo noveno décimo",
        start=1,
    ),
    last_words={"un": 1.0, "una": 1.0},
    last_words_after=frozenset(_HUNDREDS) - {"cien"},
    joiner="y",
    joined_after=frozenset(_TENS),
    # Cleaning has turned "º" and "ª" into letters.
    ordinal_endings=r"\.?(?:[oa]|er|[rdtmvn][oa])",
    # 1.500 and 1,5; then 1.5 and 1,500,000, which cannot be read that way.
    marks=(".,", ",."),
    has_spaced_thousands=True,
)
