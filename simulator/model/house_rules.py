"""Each house rule in words: its heading, and for each setting a label and what it means."""

from typing import Any

HOUSE_RULES: dict[str, tuple[str, dict[Any, tuple[str, str]]]] = {
    "low_gravity": (
        "Gravity",
        {
            True: ("Low", "Leaps, recoil, and doubled pushes. Strength 4+ weapons knock back."),
            False: ("Normal", "No leaps or recoil, and pushes go as written."),
        },
    ),
    "every_stray_hits_hull": (
        "Strays that reach the hull",
        {
            False: ("One roll", "However many get through, the wall takes one wound roll."),
            True: ("A roll each", "Each one rolls to wound. An attack still makes one breach at most."),
        },
    ),
    "double_every_push": (
        "Drift, recoil and the extra inch",
        {
            False: ("As printed", "Distances in the low-gravity rules are final."),
            True: ("Doubled", "Low gravity doubles these too."),
        },
    ),
    "destroy_plants": (
        "Carnivorous plants",
        {
            False: ("Indestructible", "They are terrain like any other."),
            True: ("Can be cleared", "Flame and gas templates damage them."),
        },
    ),
    "decompression": (
        "Decompression compares",
        {
            "sections": ("Sections", "All the Oxygen in each of the two sections, unless both are full."),
            "tiles": ("Tiles", "The two tiles at the door, unless the lower is full."),
            "totals": ("Totals", "The two sections' totals. Even undamaged doors can decompress."),
            "pressure": ("Pressure", "The two tiles, with a corridor's tokens counted three times."),
        },
    ),
}
