"""The name under which a table is shown. Tables are told apart without their digits, which the name gets back."""

from collections.abc import Iterator, Sequence

from catgen.conventions.files import spelled_words, split_in, title_of, without_split, words_of
from catgen.storage.files import File

_FILES_COMPARED = 64


def part_name(table: str, files: Sequence[File]) -> str:
    """`gsm8k` for the table `gsm_k`. Digits in which its files differ stay out: `wmt` for `wmt14` and `wmt16`."""
    if not files:
        return table
    compared = [*files[:: len(files) // _FILES_COMPARED + 1], files[-1]]
    if not table:
        name = _spelled("", [[title_of(file.basename)] for file in compared])
        return name if any(map(str.isalpha, name)) else ""
    paths = [[*file.folder.split("/"), title_of(file.basename)] for file in compared]
    return "/".join(step if step in paths[0][:-1] else _spelled(step, paths) for step in table.split("/"))


def _spelled(step: str, paths: Sequence[Sequence[str]]) -> str:
    """One step of a table's name, with the digits that it has in all of these paths."""
    first, *others = (next(_spellings(step, path), ()) for path in paths)
    words = [word if all(word in other for other in others) else words_of(word) for word in first]
    name = "_".join(filter(None, words))
    return name if any(map(str.isdigit, name)) else step


def _spellings(step: str, path: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The words of each name in a path that this step may have been made from."""
    for name in reversed(path):
        if words_of(name) == step:
            yield spelled_words(name)
        elif (found := split_in(name)) and found.rest == step:
            yield spelled_words(without_split(name, found))
