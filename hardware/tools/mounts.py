"""The mounts as files to print, and as pictures."""

import hashlib
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops, ImageOps

from hardware.tools.scad import HARDWARE, MOUNTS, export

_COLOURS = ("red", "blue", "green", "yellow")
_PLAIN = ("seat", "token", "console", "console-face", "button-plate", "pi-plate")

#: The name of each file to print, with its source and the values that pick it.
PRINTS: dict[str, tuple[str, dict[str, object]]] = {
    **{name: (name, {}) for name in _PLAIN},
    "pi-plate-zero": ("pi-plate", {"zero": True}),
    **{f"dock-{number}": ("dock", {"number": number}) for number in range(1, 6)},
    **{f"board-{colour}": ("board", {"colour": colour}) for colour in _COLOURS},
    **{f"grille-{colour}": ("grille", {"colour": colour}) for colour in _COLOURS},
}

#: Each view of views.scad: the camera's tilt and turn in degrees, and its distance.
VIEWS = {
    "table": (35, 0, 3300),
    "seat": (45, 15, 620),
    "seat-below": (38, -25, 620),
    "docks": (38, 0, 850),
    "docks-below": (0, 0, 1300),
    "board": (58, 8, 800),
    "board-below": (18, 0, 480),
    "console": (48, 22, 720),
    "small-parts": (45, 0, 560),
}

ARCHIVE = HARDWARE / "prints.zip"

_WIDTH = 960


def write_print(name: str, folder: Path) -> None:
    source, values = PRINTS[name]
    export(MOUNTS / f"{source}.scad", folder / f"{name}.stl", **values)


def sources_digest() -> bytes:
    """The archive carries this, so that a test can tell when it is out of date."""
    text = "".join(path.read_text("utf-8") for path in sorted(MOUNTS.glob("*.scad")))
    return hashlib.sha256(re.sub(r"//.*|\s", "", text).encode()).hexdigest().encode()


def write_archive(folder: Path) -> None:
    """Every file to print, for those who have no OpenSCAD. Fixed dates keep its bytes the same."""
    with zipfile.ZipFile(ARCHIVE, "w") as archive:
        archive.comment = sources_digest()
        for name in (f"{name}.stl" for name in PRINTS):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, (folder / name).read_bytes(), zipfile.ZIP_DEFLATED, 9)


def write_picture(view: str, folder: Path) -> None:
    tilt, turn, distance = VIEWS[view]
    camera = f"--camera=0,0,0,{tilt},0,{turn},{distance}"
    with TemporaryDirectory() as scratch:
        large = Path(scratch) / f"{view}.png"
        options = (camera, "--imgsize=2800,2100", "--colorscheme=Nature")
        export(MOUNTS / "views.scad", large, *options, view=view)
        _trimmed(Image.open(large).convert("RGB")).save(folder / large.name, optimize=True)


def _trimmed(large: Image.Image) -> Image.Image:
    """Cropped, and shrunk to smooth the edges, which OpenSCAD leaves jagged."""
    background = tuple(large.crop((0, 0, 1, 1)).tobytes())
    drawn = ImageChops.difference(large, Image.new("RGB", large.size, background)).getbbox()
    picture = ImageOps.expand(large.crop(drawn), 40, background)
    picture.thumbnail((_WIDTH, _WIDTH * 3 // 4), Image.Resampling.LANCZOS)
    return picture.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
