"""The texts on which GPT-2 and its tokenizer are compared."""

import random
import unicodedata

TIMED = "A compiler turns a program that is easy to read into"

PROMPTS = [
    TIMED,
    "The",
    "Once upon a time, in a village by the sea,",
    "def fibonacci(n):\n    ",
    "#include <stdio.h>\n\nint main(void) {",
    "1, 1, 2, 3, 5, 8, 13,",
    "Q: Why is the sky blue?\nA:",
    "Dear committee,\n\nI am writing to",
    "BREAKING: the city council voted on Tuesday to",
    "To make bread you need flour, water and",
    "She didn't think they'd come, but I'm sure we'll",
    "In 1847 the railway reached",
    '{"name": "tensor", "shape": [',
    "La cuisine de ma grand-mère était",
    "Die Größe des Speichers bestimmt",
    "Сегодня утром шёл дождь, и",
    "今日はとても天気がいいので、",
    "I love this 😀🎉 because",
    "The end.<|endoftext|>The beginning of",
    "The tide came in, and the tide went out. " * 30 + "Then one day",
]

SCRIPTS = [
    "Το νερό βράζει στους εκατό βαθμούς.",
    "המים רותחים במאה מעלות.",
    "يغلي الماء عند ١٠٠ درجة.",
    "पानी १०० डिग्री पर उबलता है।",
    "தண்ணீர் கொதிக்கிறது",
    "น้ำเดือดที่ ๑๐๐ องศา",
    "물은 100도에서 끓는다.",
    "水在一百度沸腾。ﾊﾝｶｸ　全角１２３",
    "Nước sôi ở một trăm độ; e\u0301 is é.",
    "წყალი დუღს, ውሃ ይፈላል, Ջուրը եռում է",
    "👩\u200d👩\u200d👧 🇯🇵 ½ x² Ⅷ 𝒜𝒷𝒸",
    "it's IT'S we'Re ''s ' 'll o'clock",
    "a  b   c\t\td \n\n e\r\nf\u00a0\u00a0g\u0085 \u180e \u200b \x1c \x0b  ",
    "<|endoftext|><|endoftext|> <|endoftext",
    "=" * 5000,
]


def tokenizer_texts(random_count: int) -> list[str]:
    """Those above, then seeded mixtures of characters of every category and awkward pieces."""
    chance = random.Random(1)
    categories: dict[str, list[str]] = {}
    for character in map(chr, range(1, 0x110000)):
        categories.setdefault(unicodedata.category(character), []).append(character)
    del categories["Cs"]  # UTF-8 has no surrogates
    awkward = [" ", "  ", "\n", "\t", "'", "'s", "'ll", "the", "ing", "12", ".", "<|endoftext|>"]
    groups = [*categories.values(), *[awkward] * len(categories)]
    return (
        PROMPTS
        + SCRIPTS
        + [
            "a" + "".join(chance.choice(chance.choice(groups)) for _ in range(200))
            for _ in range(random_count)
        ]
    )
