"""Sorts dropped images into sets, and says by their names which are the masks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Literal, TypeAlias

from roclab.language.words import words
from roclab.reading.bundles import Bundle, Member, images_in, merged

Part: TypeAlias = Literal["maps", "masks", "photographs"]

# In the order in which they win: "pred_masks" are maps, and "image_masks" are masks.
_WORDS: dict[Part, str] = {
    "maps": "map maps mapa mapas pred preds predicted prediction predictions prediccion "
    "predicciones prob probs probability probabilities score scores output outputs salida salidas",
    "masks": "mask masks mascara mascaras gt truth groundtruth label labels annotation annotations "
    "manual target targets etiquetas verdad",
    "photographs": "photo photos photograph photographs foto fotos fotografias image images img "
    "imgs imagen imagenes original originals originales raw",
}


@dataclass(frozen=True, eq=False)
class ImageSet:
    """`likely` is what its names suggest. Names that say nothing are those of maps."""

    bundle: Bundle
    likely: Part


def sets_in(uploads: Sequence[Bundle]) -> list[ImageSet]:
    """Loose files count as one folder. A folder is divided if only some of it is masks."""
    loose = [bundle for bundle in uploads if bundle.is_a_lone_file]
    folders = [bundle for bundle in uploads if not bundle.is_a_lone_file]
    if len(loose) == 2 and not folders:
        return [ImageSet(each, _part_named(_words_of(each.members[0]))) for each in loose]
    folders += [merged("", loose)] if loose else []
    return [each for folder in folders for each in _divided(folder)]


def name_of(bundle: Bundle) -> str:
    """Loose files go by the first of them."""
    first = bundle.members[0].path.name
    return bundle.name or (first if len(bundle.members) == 1 else f"{first}…")


def _divided(folder: Bundle) -> Iterator[ImageSet]:
    members = images_in(folder)
    named = [_words_of(member) for member in members]
    shared = set.intersection(*named)
    parts: dict[Part, list[Member]] = defaultdict(list)
    for member, member_words in zip(members, named, strict=True):
        parts[_part_named(member_words - shared)].append(member)
    if "masks" not in parts or len(parts) == 1:
        # Maps are often named after their photographs, as img_01.png is.
        of_files = shared - set(_WORDS["photographs"].split())
        of_folders = {word for part in members[0].path.parent.parts for word in words(part)}
        name_words = {*words(folder.name), *of_files, *(of_folders & shared)}
        yield ImageSet(_set_of(folder.name, members), _part_named(name_words))
        return
    for part, found in parts.items():
        for each in _by_segmenter(found) if part == "maps" else [found]:
            folders = {member.path.parent.name for member in each}
            yield ImageSet(_set_of(folders.pop() if len(folders) == 1 else "", each), part)


def _by_segmenter(maps: list[Member]) -> list[list[Member]]:
    """Folders that each hold several maps of the same names are those of several segmenters."""
    folders: dict[str, list[Member]] = defaultdict(list)
    for member in maps:
        folders[str(member.path.parent)].append(member)
    do_repeat = max(Counter(member.path.stem for member in maps).values()) > 1
    return [*folders.values()] if do_repeat and min(map(len, folders.values())) > 1 else [maps]


def _set_of(name: str, members: list[Member]) -> Bundle:
    bundle = Bundle(name, tuple(members))
    return Bundle(name_of(bundle), bundle.members)


def _words_of(member: Member) -> set[str]:
    return {word for part in member.path.with_suffix("").parts for word in words(part)}


def _part_named(name_words: Set[str]) -> Part:
    return next((part for part, text in _WORDS.items() if name_words & set(text.split())), "maps")
