"""Pack the cases' images into one picture, from which a figure cuts its tiles."""

import base64
import io
import math

import numpy as np
from PIL import Image

from cutline._html import Spec
from cutline._inputs import Array


def check_images(images: object, count: int) -> Array:
    """Grey images as (count, height, width). Flat rows are taken to be square."""
    pixels = np.asarray(images)
    if pixels.ndim == 2:
        side = math.isqrt(pixels.shape[1])
        if side**2 == pixels.shape[1]:
            pixels = pixels.reshape(-1, side, side)
    if pixels.ndim != 3 or len(pixels) != count or pixels.dtype.kind not in "biuf":
        raise ValueError(
            f"images must hold one grey image for each of the {count:,} cases, as numbers of shape "
            f"(cases, height, width) or as flat rows of square images, not {pixels.shape}."
        )
    return pixels


def image_sheet(images: Array) -> Spec:
    """A square PNG of the images as a data address, in four greys to keep it small."""
    count, height, width = images.shape
    columns = math.ceil(math.sqrt(count))
    pixels = np.nan_to_num(images.astype(float))
    tiles = np.zeros((columns**2, height, width), np.uint8)
    tiles[:count] = np.rint(3 * (pixels - pixels.min()) / (np.ptp(pixels) or 1))
    grid = tiles.reshape(columns, columns, height, width).swapaxes(1, 2)
    sheet = Image.fromarray(grid.reshape(columns * height, columns * width))
    sheet.putpalette([grey for grey in (255, 170, 85, 0) for _ in "RGB"])
    png = io.BytesIO()
    sheet.save(png, "PNG", bits=2, optimize=True)
    address = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    return {"columns": columns, "sheet": address}
