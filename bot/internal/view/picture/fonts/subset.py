#!/usr/bin/env python3
"""Remakes the fonts beside this file, from Debian 12's packages.

    apt-get install fonts-noto-cjk fonts-noto-core python3-fonttools
    python3 subset.py /usr/share/fonts
"""
import pathlib
import sys

from fontTools import subset


def cut(source, name, characters, *options):
    subset.main([
        str(pathlib.Path(sys.argv[1], source)),
        f"--output-file={pathlib.Path(__file__).with_name(name)}",
        "--unicodes=" + ",".join(f"{c:x}" for c in sorted(characters)),
        "--no-hinting", "--name-IDs=0,1,2,5,13,14", *options,
    ])


def span(first, last):
    return set(range(first, last + 1))


def standard(encoding, first, last):
    """The ideographs and syllables between two codes of a national standard."""
    text = (code.to_bytes(2, "big").decode(encoding, "ignore") for code in span(first, last))
    return {ord(c) for c in "".join(text) if ord(c) >= 0x3400}


cjk = (
    standard("gb2312", 0xB0A1, 0xF7FE)  # simplified Chinese
    | standard("big5", 0xA440, 0xC67E)  # common traditional Chinese
    | standard("cp932", 0x889F, 0xFC4B)  # Japanese, with the variants used in names
    | span(0xAC00, 0xD7A3) | span(0x3131, 0x318E)  # all of modern Hangul
    | span(0x3001, 0x30FF) | span(0x3105, 0x312F)  # punctuation, kana and bopomofo
) - span(0xE000, 0xF8FF)
cut("opentype/noto/NotoSansCJK-Bold.ttc", "cjk.otf", cjk, "--font-number=0", "--layout-features=", "--drop-tables+=vhea,vmtx,VORG,BASE")
joiners = span(0x200C, 0x200D) | {0x20}
cut("truetype/noto/NotoSansArabic-Bold.ttf", "arabic.ttf", span(0x600, 0x6FF) | span(0x750, 0x77F) | joiners)
cut("truetype/noto/NotoSansHebrew-Bold.ttf", "hebrew.ttf", span(0x590, 0x5FF) | joiners)
