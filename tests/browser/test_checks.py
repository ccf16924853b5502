"""The checks that the other browser tests rely on notice what they are meant to."""

import pytest
from browser.checks import assert_accessible, assert_no_sideways_scroll


@pytest.fixture
def page_with(visit, tmp_path):
    def open_page(body):
        (tmp_path / "a.html").write_text(f"<!doctype html><main>{body}</main>", "utf-8")
        return visit((tmp_path / "a.html").as_uri(), width=375)

    return open_page


def test_faint_text_fails_the_audit(page_with):
    with pytest.raises(AssertionError, match="color-contrast"):
        assert_accessible(page_with('<p style="color: #ccc">Faint words</p>'), "main")


def test_a_page_wider_than_its_window_is_noticed(page_with):
    with pytest.raises(AssertionError):
        assert_no_sideways_scroll(page_with('<p style="width: 400px">Wide words</p>'))
