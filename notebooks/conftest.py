"""Settings for `pytest --nbval notebooks`."""


def pytest_collectstart(collector):
    # Figures are stored without their scripts. Every output's plain text is still compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
