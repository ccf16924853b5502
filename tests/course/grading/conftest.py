import pytest
from course.grading.downloads import Homework


@pytest.fixture
def homework(tmp_path):
    return Homework(tmp_path)
