"""Runs in the CPython under test, which has no pytest."""

import types
import unittest

from private_api import ask


def fresh():
    class Base:
        inherited = "base"

    class Thing(Base):
        def __init__(self):
            self.own = "own"

    return Thing()


def set_own(thing, value):
    thing.own = value


class Checks(unittest.TestCase):
    def test_small_integers(self):
        for number in (0, 1, -1, 2**30 - 1, 1 - 2**30):
            self.assertEqual(ask("small integer", number, None), number)
        for other in (2**30, -(2**30), 2**64, True, 1.0, None):
            self.assertIs(ask("small integer", other, None), ...)

    def test_look_ups(self):
        for what, expected in (
            ("optional attribute", ["own", "base", ...]),
            ("own attribute", ["own", ..., ...]),
            ("class attribute", [..., "base", ...]),
        ):
            self.assertEqual([ask(what, fresh(), name) for name in ("own", "inherited", "absent")], expected)
        self.assertIs(ask("own attribute", 1, "real"), ...)
        self.assertEqual([ask("item by hash", {(1,): 2}, key) for key in ((1,), (2,))], [2, ...])

    def assert_seen(self, what, owner, key, change):
        is_unchanged = ask(what, owner, key)
        self.assertTrue(is_unchanged())
        change(owner)
        self.assertFalse(is_unchanged())

    def test_every_change_to_an_attribute_is_seen(self):
        changes = [
            ("own", lambda thing: set_own(thing, 1)),
            ("own", lambda thing: delattr(thing, "own")),
            ("own", lambda thing: vars(thing).update(own=1)),
            ("own", lambda thing: setattr(thing, "__dict__", {"own": 1})),
            ("own", lambda thing: setattr(type(thing), "own", property(id))),
            ("inherited", lambda thing: setattr(thing, "inherited", 1)),
            ("inherited", lambda thing: setattr(type(thing).__base__, "inherited", 1)),
            ("inherited", lambda thing: setattr(thing, "__class__", type(fresh()))),
        ]
        for index, (name, change) in enumerate(changes):
            with self.subTest(index):
                self.assert_seen("watch attribute", fresh(), name, change)

    def test_a_store_that_the_interpreter_has_specialised_is_seen(self):
        for kind in (type(fresh()), types.SimpleNamespace):
            for count in range(2000):
                set_own(kind(), count)
            thing = kind()
            thing.own = -1
            for count in range(2000):
                self.assert_seen("watch attribute", thing, "own", lambda one, n=count: set_own(one, n))

    def test_every_change_to_a_container_is_seen(self):
        for change in (dict.clear, dict.popitem, lambda one: one.update(key=2)):
            self.assert_seen("watch item", {"key": 1}, "key", change)
        for change in (list.clear, list.pop, list.reverse, lambda one: one.append(3)):
            self.assert_seen("watch elements", [1, 2], None, change)


unittest.main()
