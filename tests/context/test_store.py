import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab import ContextLabError, Store
from contextlab.context.store import UnknownPointer


@given(st.text(st.characters()))
def test_recall_is_exact_and_the_address_depends_on_the_text_alone(text):
    store = Store()
    assert store.recall(store.put(text)) == text
    assert store.put(text) == Store().put(text) != store.put(text + " ")


def test_a_folder_serves_a_later_process_after_a_crash(tmp_path):
    text = "\ufeffline\r\nhalf \ud83d pair\n"
    code = f"import os, contextlab; print(contextlab.Store('s').put({text!a}), flush=True); os._exit(9)"
    pointer = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip()
    assert Store(tmp_path / "s").recall(pointer) == text


@pytest.mark.parametrize("pointer", ["../secret", "ctx:../secret", "ctx:" + "0" * 18, "", None])
def test_a_pointer_reads_nothing_else(tmp_path, pointer):
    (tmp_path / "secret.txt").write_text("secret")
    store = Store(tmp_path / "s")
    (tmp_path / "s" / f"{'0' * 18}.txt").symlink_to(tmp_path / "secret.txt")
    with pytest.raises(UnknownPointer):
        store.recall(pointer)


def test_a_damaged_file_is_refused_and_mended_by_the_next_put(tmp_path):
    store = Store(tmp_path)
    pointer = store.put("whole")
    (tmp_path / f"{pointer[4:]}.txt").write_text("who")
    assert pointer not in store
    assert store.recall(store.put("whole")) == "whole"


@pytest.mark.parametrize("folder", [None, "s"])
def test_collections_nest_and_list_each_text_once(folder):
    store = Store(folder)
    first = store.collect([("user", store.put("A"))])
    second = store.collect([("earlier", first), ("tool", store.put("B")), ("user", store.put("A"))])
    assert store.recall(second) == "[user]\nA\n\n[tool]\nB"
    assert sorted((label, text) for label, _, text in store.contents()) == [("tool", "B"), ("user", "A")]


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "contextlab-store").write_text("2")
    with pytest.raises(ContextLabError, match="store format '2'"):
        Store(tmp_path)


def test_a_folder_that_cannot_be_written_or_read_is_named(tmp_path):
    store = Store(tmp_path / "s")
    pointer = store.put("early")
    shutil.rmtree(tmp_path / "s")
    uses = [lambda: store.put("late"), store.contents]
    for use in uses:
        with pytest.raises(
            ContextLabError, match=re.escape(f"{tmp_path / 's'}: cannot hold a store: No such")
        ):
            use()
    (tmp_path / "s").write_text("a file")
    with pytest.raises(ContextLabError, match=re.escape(f"{tmp_path / 's'}: cannot hold a store: Not a dir")):
        store.recall(pointer)


def test_a_member_that_was_missing_is_recalled_once_it_is_put(tmp_path):
    store = Store(tmp_path)
    both = store.collect([("user", store.put("A")), ("tool", Store().put("B"))])
    assert store.recall(both) == "[user]\nA"
    store.put("B")
    assert store.recall(both) == "[user]\nA\n\n[tool]\nB"
