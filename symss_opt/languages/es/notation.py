"""How Spanish writes fractions, measures, dates and times. Words are without their accents."""

from symss_opt.languages import words
from symss_opt.languages.notation import Notation, named
from symss_opt.languages.numerals import counted

_UNITS = """milisegundo=millisecond segundo/seg=second minuto=minute hora=hour dia=day semana=week
mes/meses=month año=year decada=decayear siglo=century microgramo=microgram miligramo=milligram
gramo=gram kilogramo/kilo=kilogram tonelada=tonne onza=ounce libra=pound milimetro=millimeter
centimetro=centimeter metro=meter kilometro=kilometer pulgada=inch pie=foot milla=mile
hectarea=hectare mililitro=milliliter litro=liter cucharadita=teaspoon cucharada=tablespoon byte
kilobyte megabyte gigabyte/giga terabyte vatio=watt kilovatio=kilowatt voltio=volt
grados+celsius/grados+centigrados=degC grados+fahrenheit=degF grado=degree"""
_SECTIONS = "capitulo seccion clausula articulo parrafo figura tabla regla ejercicio"

NOTATION = Notation(
    ones=words("un una"),
    minus_words=words("menos"),
    parts=counted("tercio/tercios cuarto/cuartos quinto/quintos sexto/sextos", start=3),
    added_parts={"y medio": 0.5, "y media": 0.5, "y cuarto": 0.25},
    halves=words("medio media mitad"),
    percent=words("por+ciento"),
    number_signs=words("numero num. n.o"),
    label_cues=words(f"version actualizar actualiza actualizacion instalar parche {_SECTIONS}"),
    enumerated=words(
        f"""{_SECTIONS} anexo apendice bloque categoria clase fase grupo modelo nivel opcion
        parte plan puerta sala siglo tipo tomo vitamina zona"""
    ),
    units=named(_UNITS, plural="s"),
    currencies=named("dolar/dolares/usd=$ euro/eur=€ libra=£ yen/yenes=¥", plural="s"),
    per=words("por"),
    powers={"cuadrado": 2, "cuadrados": 2, "cubico": 3, "cubicos": 3},
    months=counted(
        """enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre
        diciembre""",
        start=1,
    ),
    weekdays=counted("lunes martes miercoles jueves viernes sabado domingo"),
    has_day_first=True,
    named_hours={"mediodia": 12, "medianoche": 0},
    day_parts={
        **dict.fromkeys(words("am a.m. a.+m. de+la+mañana de+la+madrugada"), 0),
        **dict.fromkeys(words("pm p.m. p.+m. de+la+tarde de+la+noche"), 12),
    },
    hour_marks=words("en+punto h horas"),
    hour_openers=words("a+las a+la son+las"),
    minutes_after={"y media": 30, "y cuarto": 15, "menos cuarto": -15},
)
