"""Typing on a phone, whose keyboard edits the text without saying which key was pressed."""

import pytest
from browser.editors import box, code_in
from playwright.sync_api import expect
from project import MASTERS

UNNAMED_KEY = {"key": "Unidentified", "windowsVirtualKeyCode": 229}


class OnScreenKeyboard:
    """Sends what Android's keyboard does."""

    def __init__(self, page):
        self.page = page
        self.session = page.context.new_cdp_session(page)

    def press_unnamed_key(self, *commands):
        down = {"type": "rawKeyDown", "commands": commands, **UNNAMED_KEY}
        self.session.send("Input.dispatchKeyEvent", down)
        self.session.send("Input.dispatchKeyEvent", {"type": "keyUp", **UNNAMED_KEY})

    def compose(self, word):
        """Spell a word, and leave it underlined, as it is while suggestions are on show."""
        for length in range(1, len(word) + 1):
            self.press_unnamed_key()
            caret = {"selectionStart": length, "selectionEnd": length}
            self.session.send("Input.imeSetComposition", {"text": word[:length], **caret})

    def commit(self, text):
        """Put text in place of the underlined word, or at the caret if there is none."""
        self.press_unnamed_key()
        self.session.send("Input.insertText", {"text": text})

    def write(self, word, then=""):
        self.compose(word)
        self.commit(word)
        if then:
            self.commit(then)

    def enter(self):
        self.page.keyboard.press("Enter")  # It is the one key that has a name.

    def backspace(self):
        self.press_unnamed_key("deleteBackward")


@pytest.fixture
def on_phone(exercises, playwright):
    # CodeMirror reads the user agent, and takes its input differently on Android.
    phone = {"user_agent": playwright.devices["Pixel 7"]["user_agent"], "width": 390, "height": 800}
    return lambda master: exercises(master, formulas=False, has_touch=True, is_mobile=True, **phone)


def expect_code(root, code):
    """Wait for the editor to take in what the keyboard has put on the screen."""
    editor = root.locator(".CodeMirror").element_handle()
    has_code = "([editor, code]) => editor.CodeMirror.getValue() === code"
    root.page.wait_for_function(has_code, arg=[editor, code], timeout=5000)


def tap_and_clear(root, keyboard):
    field = root.get_by_role("textbox")
    field.tap()
    expect(field).to_be_focused()
    root.page.keyboard.press("Control+a")
    keyboard.backspace()
    expect_code(root, "")


def test_code_is_typed_corrected_and_kept(on_phone):
    page = on_phone(MASTERS[0])
    root, keyboard = box(page), OnScreenKeyboard(page)
    expect(root.get_by_role("textbox")).to_have_attribute("autocapitalize", "off")
    expect(root.get_by_role("textbox")).to_have_attribute("autocorrect", "off")
    tap_and_clear(root, keyboard)

    keyboard.write("if", then=" ")
    keyboard.write("True")
    expect_code(root, "if True")
    keyboard.commit(":")
    expect_code(root, "if True:")
    keyboard.enter()
    expect_code(root, "if True:\n    ")
    keyboard.write("x")
    keyboard.enter()  # The keyboard ends the word and the line at one stroke.
    expect_code(root, "if True:\n    x\n    ")

    keyboard.backspace()
    expect_code(root, "if True:\n    x\n")  # The whole indent goes.
    keyboard.write("donee")
    expect_code(root, "if True:\n    x\ndonee")
    keyboard.backspace()
    expect_code(root, "if True:\n    x\ndone")
    page.reload()
    assert code_in(root) == "if True:\n    x\ndone"

    tap_and_clear(root, keyboard)
    keyboard.write("one")
    keyboard.enter()
    expect_code(root, "one\n")
    keyboard.write("two")
    expect_code(root, "one\ntwo")


def test_a_tap_on_run_first_takes_in_the_word_that_is_still_underlined(on_phone):
    page = on_phone(MASTERS[0])
    root, keyboard = box(page), OnScreenKeyboard(page)
    tap_and_clear(root, keyboard)
    keyboard.compose("unfinished")
    root.get_by_role("button", name="Run", exact=True).tap()
    expect(root.get_by_role("status")).to_contain_text("'unfinished' is not", timeout=30_000)


def test_a_written_answer_is_typed_corrected_and_kept(on_phone):
    page = on_phone(MASTERS[-1])
    field, keyboard = page.get_by_role("textbox", name="Your answer"), OnScreenKeyboard(page)
    field.tap()
    keyboard.compose("Naive")
    keyboard.commit("Naïve")  # A suggestion is picked.
    keyboard.commit("..")
    keyboard.backspace()
    keyboard.enter()
    keyboard.compose("Wait")
    expect(field).to_have_value("Naïve.\nWait")
    expect(page.locator(".cutline-writing")).to_contain_text("2 words")
    page.reload()
    expect(field).to_have_value("Naïve.\nWait")
