"""Reading photographs as people have them."""

import os
import struct
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from lecture_utils._checks import check_integer
from lecture_utils._progress import progress

FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "BMP", "GIF", "PPM")
MAX_PIXELS = 120_000_000
MAX_FOLDER_PIXELS = 1_000_000_000
_DAMAGE = (OSError, ValueError, SyntaxError, TypeError, EOFError, struct.error)


def read_image(path: str | os.PathLike[str]) -> np.ndarray:
    """Read a picture as (h, w, 3) uint8 RGB, turned upright if its EXIF tag says so.

    It may be grey, 16-bit, palette or CMYK. What is transparent becomes white, and of
    several frames the first is read.

    Raises
    ------
    ValueError
        If the file is damaged, has over 120 megapixels, or is not JPEG, PNG, TIFF, WebP,
        BMP, GIF or PNM.
    OSError
        If it cannot be opened.
    """
    too_large = f"{path} is too large: the limit is {MAX_PIXELS // 10**6} megapixels."
    # Pillow warns about odd metadata, and about sizes that are within our limit.
    with Path(path).open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file, formats=FORMATS)
            if image.width * image.height <= MAX_PIXELS:
                ImageOps.exif_transpose(image, in_place=True)
                return np.array(_to_rgb(image))
        except Image.DecompressionBombError as error:
            raise ValueError(too_large) from error
        except UnidentifiedImageError as error:
            raise ValueError(
                f"{path} is damaged or in an unsupported format. Save it as JPEG or PNG."
            ) from error
        except _DAMAGE as error:
            raise ValueError(
                f"{path} is damaged or cannot be decoded: {error}"
            ) from error
    raise ValueError(too_large)


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these, not scale them
        values = np.asarray(image, dtype=np.float32)
        white = 1 if image.mode == "F" else 65535
        if not 0 <= values.min() <= values.max() <= white:
            raise ValueError(f"its pixel values are not all between 0 and {white}.")
        grey = np.rint(values * (255 / white)).astype(np.uint8)
        grey[values == image.info.get("transparency", -1)] = 255
        image = Image.fromarray(grey)
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def read_image_folder(
    folder: str | os.PathLike[str], size: int | tuple[int, int] = 64
) -> tuple[np.ndarray, np.ndarray]:
    """Read the pictures in ``folder``, which has one subfolder for each class.

    Hidden files, and files whose extension is not a picture's, are passed over. A
    picture that `read_image` refuses is an error, so that no class shrinks unnoticed.

    Parameters
    ----------
    folder : str or Path
        A class's pictures may lie at any depth in its subfolder.
    size : int or (int, int)
        Rows and columns. Each picture's centre is cut to this shape and resized, not stretched.

    Returns
    -------
    images : ndarray of shape (n, rows, columns, 3), uint8
    labels : ndarray of shape (n,)
        The names of the subfolders. The order is that of the sorted paths.
    """
    shape = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(shape) != 2:
        raise ValueError(f"size must be a number or (rows, columns), not {size!r}.")
    for side in shape:
        check_integer("size", side, at_least=1)
    folder, (rows, columns) = Path(folder), map(int, shape)
    if not folder.is_dir():
        raise FileNotFoundError(f"There is no folder {folder}.")
    paths = (path for subfolder in folder.iterdir() for path in subfolder.glob("**/*"))
    names = sorted(path.relative_to(folder) for path in paths)
    names = [name for name in names if _is_picture(name) and (folder / name).is_file()]
    if not names:
        raise ValueError(
            f"{folder} needs a subfolder of pictures for each class, and has none."
        )
    if len(names) * rows * columns > MAX_FOLDER_PIXELS:
        raise ValueError(f"{len(names)} pictures of size {size} would take over 3 GB.")
    images = np.empty((len(names), rows, columns, 3), dtype=np.uint8)
    for i, name in enumerate(progress(names, desc="Reading pictures")):
        picture = Image.fromarray(read_image(folder / name))
        images[i] = np.asarray(ImageOps.fit(picture, (columns, rows)))
    return images, np.array([name.parts[0] for name in names])


def _is_picture(name: Path) -> bool:
    suffix = name.suffix.lower()
    hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
    # These are pictures too, so they are reported and not passed over.
    unreadable = suffix in (".heic", ".heif", ".avif", ".dng")
    readable = Image.registered_extensions().get(suffix) in FORMATS
    return not hidden and (readable or unreadable)
