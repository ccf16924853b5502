"""The files that the audits read in the page hold the packaged data."""

import shutil
import subprocess
import sys

import pandas as pd
import pytest
from classroom import assignment

from cutline import datasets
from cutline.exercises._stock import names_set_up, stock_masters
from cutline_course.handouts.own_wheel import write_wheel
from cutline_course.site.workbook.runnable import needs


def as_set_up(audit, name):
    return pd.DataFrame(names_set_up(stock_masters()[audit])[name])


def test_the_flights_are_the_packaged_flights():
    own, packaged = as_set_up("audit_delay_forecast", "flights"), datasets.load_flights()
    packaged["hour"] = packaged["sched_dep_time"] // 100
    assert own.to_numpy().tolist() == packaged[own.columns].to_numpy().tolist()


def test_the_defendants_are_the_packaged_defendants():
    own, packaged = as_set_up("excess_false_alarms", "people"), datasets.load_compas()
    assert sorted(own.to_numpy().tolist()) == sorted(packaged[own.columns].to_numpy().tolist())


@pytest.mark.parametrize("audit", ["audit_delay_forecast", "excess_false_alarms"])
def test_the_audit_can_be_done_in_the_page(audit):
    assert needs(assignment(stock_masters()[audit]))[audit] == ""


def test_a_graders_wheel_finds_the_data_from_any_folder(tmp_path, monkeypatch):
    shutil.unpack_archive(write_wheel(tmp_path, solutions=True), tmp_path / "library", "zip")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "library"))
    code = """from cutline.exercises import check
audit_delay_forecast = excess_false_alarms = lambda *case: 0
check("audit_delay_forecast")
check("excess_false_alarms")"""
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("expected:")) == (0, 2), run.stderr
