import html
import os
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from contextlab.reports import page
from tests.reports.made_up import keeps, made_up
from tests.reports.test_explanation import TRACE

NAME = "<script>alert(1)</script>"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync --allow-file-access-from-files"
# The page itself may run no script, so it is measured from a frame around it.
FRAME = """<iframe src="report.html" width="375" onload="
    const page = this.contentDocument;
    document.body.textContent = [
        page.querySelectorAll('script').length,
        [...page.images].filter(image => image.naturalWidth > 0).length,
        page.documentElement.scrollWidth <= page.documentElement.clientWidth,
    ].join(' ')"></iframe>"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    histories = {"rules-1": replace(TRACE.histories["branch"], text='<img src="lost.png"> $5\x1b[2J')}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(page, "trace", lambda path, **trial: replace(TRACE, histories=histories))
        return page.write_page(made_up({"typed": keeps(4), NAME: keeps(1)}, bundles=["<i>"]), folder)


def test_names_and_transcript_text_stay_text(report):
    text = report.read_text()
    assert html.escape(NAME) in text
    assert "&lt;img src=&#34;lost.png&#34;&gt; $5\\x1b[2J" in text
    assert not re.search("<script|<i>|\x1b", text)


def test_the_page_refers_to_nothing_outside_itself(report):
    assert set(re.findall(r'(?:src|href)="(.{5})', report.read_text())) == {"data:"}


@pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")
def test_a_browser_draws_every_plot_and_a_phone_needs_no_sideways_scrolling(report, tmp_path):
    frame = report.with_name("frame.html")
    frame.write_text(FRAME)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        CHROMIUM,
        *QUIET.split(),
        *as_root,
        f"--user-data-dir={tmp_path}",
        "--dump-dom",
        frame.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert "<body>0 4 true</body>" in dom


def test_a_report_never_overwrites_a_file_of_another_kind(cli):
    records = made_up({"typed": keeps(4)}).folders["typed"] / "trials.jsonl"
    before = records.read_bytes()
    assert cli("report", "--out", records)[0] == 2
    assert records.read_bytes() == before
