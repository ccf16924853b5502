import base64
import io

import numpy as np
import pytest
from PIL import Image
from sklearn.metrics import confusion_matrix, multilabel_confusion_matrix

from cutline.widgets import ClassExplorer

RANDOM = np.random.default_rng(0)
ACTUAL = RANDOM.choice(["fox", "cat", "dog"], 120)
PREDICTED = np.where(RANDOM.random(120) < 0.5, ACTUAL, RANDOM.choice(["cat", "owl"], 120))


def test_counts_and_folds_are_those_of_scikit_learn():
    spec = ClassExplorer(ACTUAL, PREDICTED, "dog")._page_spec()
    table = confusion_matrix(ACTUAL, PREDICTED)
    assert (spec["names"], spec["positive"]) == (["cat", "dog", "fox", "owl"], 1)
    assert spec["counts"] == table.tolist()
    folds = [[[f["tn"], f["fp"]], [f["fn"], f["tp"]]] for f in spec["folds"]]
    assert folds == multilabel_confusion_matrix(ACTUAL, PREDICTED).tolist()
    assert table[tuple(spec["start"])] == table[~np.eye(4, dtype=bool)].max()


def test_each_cell_shows_its_own_first_images():
    images = np.random.default_rng(1).integers(4, size=(120, 3, 3))
    spec = ClassExplorer(ACTUAL, PREDICTED, images=images)._page_spec()
    starts, columns, address = (spec["examples"][key] for key in ("starts", "columns", "sheet"))
    picture = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    sheet = (255 - np.array(picture.convert("L"))) / 85  # Four even greys, from white to black.
    tiles = sheet.reshape(columns, 3, columns, 3).swapaxes(1, 2).reshape(-1, 3, 3)
    for cell in range(16):
        row, column = (spec["names"][n] for n in divmod(cell, 4))
        wanted = images[(row == ACTUAL) & (column == PREDICTED)][:8]
        assert np.array_equal(tiles[starts[cell] : starts[cell + 1]], wanted)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0, 1, 2], [0, 1]), "lengths differ"),
        (([0, 1, 2], [0.1, 0.7, 0.4]), "look like scores"),
        ((["a", None], ["a", "b"]), "missing"),
        (([0, 1, 2], [0, 1, 2], 7), "not among the labels"),
        ((range(13), range(13)), "2 to 12 classes"),
        (([3, 3], [3, 3]), "2 to 12 classes"),
    ],
)
def test_bad_labels_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        ClassExplorer(*arguments)
