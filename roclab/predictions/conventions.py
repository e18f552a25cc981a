"""What classes and missing values are called by convention, in lower case with no accents."""

# (negative, positive)
CONVENTIONAL_PAIRS = (
    ("0", "1"),
    ("-1", "1"),
    ("false", "true"),
    ("falso", "verdadero"),
    ("falso", "verdadeiro"),
    ("faux", "vrai"),
    ("falsch", "wahr"),
    ("f", "t"),
    ("f", "v"),
    ("no", "yes"),
    ("no", "si"),
    ("non", "oui"),
    ("nein", "ja"),
    ("nee", "ja"),
    ("n", "y"),
    ("n", "s"),
    ("negative", "positive"),
    ("negativo", "positivo"),
    ("negativa", "positiva"),
    ("negatif", "positif"),
    ("negativ", "positiv"),
    ("neg", "pos"),
    ("n", "p"),
    ("-", "+"),
    ("absent", "present"),
    ("ausente", "presente"),
)

# Put before a class, these name its opposite: "not spam", "no_tumor".
NEGATIONS = ("no", "not", "non", "sin")

MISSING_WORDS = frozenset({"na", "n/a", "nan", "null", "?"})
MISSING_LABEL_WORDS = MISSING_WORDS | {"none", "#n/a", "#n/d", "<na>", r"\n", "."}
