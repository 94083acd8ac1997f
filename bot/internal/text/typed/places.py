"""Writes places.txt from Debian's libtimezonemap-data and unicode-cldr-core.

    python3 places.py [ROOT] > places.txt
"""
import collections
import sys
import unicodedata
import xml.etree.ElementTree as xml

share = (sys.argv[1] if len(sys.argv) > 1 else "") + "/usr/share/"
cldr = share + "unicode/cldr/common/"
known = set(open("zones.txt").read().split())
zones = {}  # by folded name; the first source to give a name keeps it


def fold(name):
    return "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if c.isalnum())


def add(name, *found):
    if fold(name).isascii() and all(zone in known for zone in found):
        zones.setdefault(fold(name), found)


for e in xml.parse(cldr + "supplemental/windowsZones.xml").iterfind(".//mapZone[@territory='001']"):
    add(e.get("other"), e.get("type"))
golden = {e.get("other"): e.get("type") for e in xml.parse(cldr + "supplemental/metaZones.xml").iterfind(".//mapZone[@territory='001']")}
for language in "en", "fr", "pt":
    for meta in xml.parse(cldr + f"main/{language}.xml").iter("metazone"):
        for e in meta.iterfind("long/*"):
            add(e.text, golden.get(meta.get("type")))

cities = collections.defaultdict(list)
for line in open(share + "libtimezonemap/ui/cities15000.txt", encoding="utf-8"):
    f = line.split("\t")
    cities[fold(f[2])].append((int(f[14]), f[7] == "PPLC", f[17]))
for name, alike in cities.items():
    alike.sort(reverse=True)
    if alike[0][0] >= 100_000 or alike[0][1]:
        # A namesake with a third of the people makes the name ambiguous.
        add(name, *dict.fromkeys(zone for people, _, zone in alike if 3 * people >= alike[0][0]))

print("# Written by places.py: a zone, then its folded names. Cities are from GeoNames (geonames.org, CC BY 4.0),")
print("# and other names from Unicode CLDR (Unicode License).")
for zone in sorted({zone for found in zones.values() for zone in found}):
    print(zone, *sorted(name for name, found in zones.items() if zone in found))
