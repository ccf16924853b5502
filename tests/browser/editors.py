"""Work an exercise's box as a reader would."""

from playwright.sync_api import expect


def box(page, name="accuracy"):
    return page.locator(f"[data-exercise={name}]")


def code_in(root):
    return root.locator(".CodeMirror").evaluate("node => node.CodeMirror.getValue()")


def paste(root, code):
    field = root.get_by_role("textbox")
    field.press("Control+a")
    field.evaluate(
        """(field, code) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", code);
          field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        code,
    )


def press(root, button="Check"):
    root.get_by_role("button", name=button, exact=True).click()
    result = root.get_by_role("status")
    expect(result).not_to_have_attribute("data-state", "busy", timeout=90_000)
    return result


def submit(root, code, button="Check"):
    paste(root, code)
    return press(root, button)
