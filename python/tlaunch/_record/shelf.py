"""A folder of recordings: merges others into it, and gives each family its name."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._export import formulas, link, store
from .._export.build import Build
from .._export.errors import ExportError
from .acceptance import names_of, open_limits, split_kernel
from .currency import Versions, is_outdated
from .families import Family, kind_of
from .recordings import Recording, read_all


def _joined(recordings: Sequence[Recording]) -> list[Recording]:
    """One for each kernel, whatever its families. Format 1 knows less of a kernel, but enough to find it."""
    known = {(one.origin, one.digest): one for one in recordings if one.code}
    kernels: defaultdict[tuple[str, str], list[Recording]] = defaultdict(list)
    for one in recordings:
        other = one if one.code else known.get((one.origin, one.digest), one)
        kernels[one.kernel, other.code or f"{one.origin} {one.digest}"].append(one)
    return [
        replace(
            min(parts, key=lambda one: (not one.code, one.label)),
            builds=[build for one in parts for build in one.builds],
            require=sorted({text for one in parts for text in one.require}),
            waived=sorted({name for one in parts for name in one.waived}),
        )
        for parts in kernels.values()
    ]


def _is_same_kernel(a: Recording, b: Recording) -> bool:
    return a.code == b.code if a.code and b.code else (a.origin, a.digest) == (b.origin, b.digest)


def _role_of(family: Recording) -> tuple[Any, ...]:
    """What tells the families of one kernel apart, and outlasts an edit."""
    columns = zip(*(build.leaves for build in family.builds), strict=True)
    fixed = ({leaf.text if leaf.value is None and not leaf.chosen else "" for leaf in own} for own in columns)
    return family.label, *map(frozenset, fixed)


class Shelf:
    """The caller holds the folder's lock."""

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self._folder, self._report = folder, report
        self._named = read_all(folder)
        self._changed: set[str] = set()
        self._roles = {name: _role_of(one) for name, one in self._recordings().items()}

    def _recordings(self) -> dict[str, Recording]:
        return {name: one for name, one in sorted(self._named.items()) if one is not None}

    def _drop_outdated(self, new: Sequence[Recording]) -> None:
        changes = Versions(new).changes_since(Versions(self._recordings().values()))
        # The same request giving another binary shows an edit that no digest saw.
        requests = {(one.code, build.identity) for one in new for build in one.builds if one.code}
        binaries = {build.file for one in new for build in one.builds}
        for name, old in self._recordings().items():
            current = [build for build in old.builds if not is_outdated(old, build, changes)]
            edited = {
                build.arch
                for build in current
                if (old.code, build.identity) in requests and build.file not in binaries
            }
            if len(current := [build for build in current if build.arch not in edited]) != len(old.builds):
                self._report(f"{name}: its source has changed, so the earlier recording is replaced")
                old.builds = current
                self._changed.add(name)

    def _add_kernel(self, new: Recording, relatives: dict[str, Recording]) -> list[Recording]:
        """Returns the families that no name has yet."""
        named = {
            name: Family(old.builds)
            for name, old in relatives.items()
            if old.builds and _is_same_kernel(old, new)
        }
        by_kind: defaultdict[Any, list[Family]] = defaultdict(list)
        for family in named.values():
            by_kind[kind_of(family.builds[0])].append(family)
        unnamed = []
        # In an order of their own, so that families do not depend on the order of launches.
        for build in sorted(new.builds, key=lambda build: (build.identity, sorted(build.sources.items()))):
            alike = by_kind[kind_of(build)]
            if (home := next((family for family in alike if family.can_take(build)), None)) is None:
                alike.append(home := Family())
                unnamed.append(home)
            home.add(build)
        arrival = {id(build): at for at, build in enumerate(new.builds)}

        def builds_of(family: Family) -> list[Build]:
            return link.merged(sorted(family.builds, key=lambda build: arrival.get(id(build), -1)))

        for name, family in named.items():
            if len(family.builds) != len((old := relatives[name]).builds):
                self._named[name] = _joined(
                    [replace(old, builds=builds_of(family)), replace(new, builds=[])]
                )[0]
                self._changed.add(name)
        return [replace(new, builds=builds_of(family)) for family in unnamed]

    def _name(self, unnamed: list[Recording]) -> None:
        """NAME goes to the largest family of the first place, then NAME_2, and so on. No name moves."""
        unnamed.sort(key=lambda one: (one.kernel, one.label, -len(one.builds), one.code))
        emptied = {name: old for name, old in self._recordings().items() if not old.builds}
        # After an edit, a name goes back to the family that is most like the one that had it.
        likenesses: tuple[Callable[[str, Recording], bool], ...] = (
            lambda name, one: self._roles[name] == _role_of(one),
            lambda name, one: emptied[name].label == one.label,
            lambda name, one: emptied[name].origin == one.origin,
        )
        for is_heir in likenesses:
            for name in list(emptied):
                if (
                    at := next((at for at, one in enumerate(unnamed) if is_heir(name, one)), None)
                ) is not None:
                    self._named[name] = self._with_widening_of(emptied.pop(name), unnamed.pop(at))
        kernels = {one.kernel for one in unnamed}
        numbers: defaultdict[str, Any] = defaultdict(lambda: itertools.count(2))
        for one in unnamed:
            name = one.kernel
            while name in self._named or (name != one.kernel and name in kernels):
                name = f"{one.kernel}_{next(numbers[one.kernel])}"
            self._named[name] = one
            self._changed.add(name)

    def _with_widening_of(self, old: Recording, new: Recording) -> Recording:
        """An edit does not undo what the user has said of a kernel."""
        kept = [text for text in old.require if formulas.names_in(text) <= names_of(new.builds[0]).keys()]
        for text in (text for text in old.require if text not in kept):
            self._report(
                f"{new.kernel}: --require {text!r} is dropped, since it names what is no longer there"
            )
        return replace(new, require=sorted({*new.require, *kept}), waived=sorted({*new.waived, *old.waived}))

    def add(self, recordings: Sequence[Recording]) -> None:
        self._drop_outdated(recordings)
        by_kernel: defaultdict[str, dict[str, Recording]] = defaultdict(dict)
        for name, old in self._recordings().items():
            by_kernel[old.kernel][name] = old
        self._name(
            [one for new in _joined(recordings) for one in self._add_kernel(new, by_kernel[new.kernel])]
        )

    def widen(self, require: Sequence[str], waive: Sequence[str]) -> list[str]:
        """Returns what is wrong with any of them. With no kernel named, one is for each that it suits."""
        problems = []
        for flag, text in [
            *(("--require", text) for text in require),
            *(("--waive", text) for text in waive),
        ]:
            kernel, rest = split_kernel(text)
            is_used = False
            for name, one in self._recordings().items():
                if kernel not in ("", name, one.kernel) or not one.builds:
                    continue
                if flag == "--require":
                    suits, kept = formulas.names_in(rest) <= names_of(one.builds[0]).keys(), one.require
                else:
                    known = {
                        "*",
                        *(leaf.name for leaf in one.builds[0].leaves),
                        *(limit for build in one.builds for limit in build.limits),
                    }
                    suits, kept = rest in known, one.waived
                if suits and rest not in kept:
                    widened = {"require" if flag == "--require" else "waived": sorted([*kept, rest])}
                    try:
                        replace(one, **widened).manifest(name)  # type: ignore[arg-type]
                    except ExportError as error:
                        problems.append(f"{name}: {error}")
                    else:
                        self._named[name] = replace(one, **widened)  # type: ignore[arg-type]
                        self._changed.add(name)
                is_used = is_used or suits
            if not is_used:
                problems.append(
                    f"{flag} {text!r}: expected names that a recorded kernel has, got none that has them"
                )
        return problems

    def save(self, namespace: str) -> list[str]:
        """Returns why any could not be written. Such a one stays on disk as it was."""
        problems = []
        for name, one in [item for item in self._recordings().items() if item[0] in self._changed]:
            try:
                if not one.builds:
                    store.remove(self._folder, name)
                    continue
                manifest, binaries = one.manifest(name), {build.file: build.binary for build in one.builds}
                written = store.save(self._folder, manifest, binaries, namespace, as_folder=True)
            except ExportError as error:
                problems.append(f"{name}: {error}")
                continue
            if any(not build.seen and open_limits(build, one.require, one.waived) for build in one.builds):
                problems.append(
                    f"{name}: a launch cannot check an integer of 2^63 or more, so a variant accepts "
                    "nothing: use --require or --waive"
                )
            count = f"{len(one.builds)} variant{'s' * (len(one.builds) != 1)}"
            self._report("\n".join([f"{written}: {count} of {one.label}", *one.summary(manifest)]))
        return problems
