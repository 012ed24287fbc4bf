"""Formats that are recognised but not read, so that they are refused by their name."""

import re
import zipfile

from dendrolect.messages import InputError
from dendrolect.read.sheet import Sheet

_TABLE = "Save the word list as xlsx or CSV."
_PROJECT = "Import project.dendrolect.json, which is exported beside it and holds the whole work."
_BY_START = (
    (rb"%PDF", "a PDF document", _TABLE),
    (rb"\{\\rtf", "an RTF document", _TABLE),
    (rb"\x89PNG|\xff\xd8\xff", "a picture", _TABLE),
    (rb"SQLite format", "an SQLite database", _TABLE),
    (rb"\x1f\x8b|RD[XA]\d", "a gzip archive or R's own data file", "Unpack it, or save the table with write.csv."),
)
_BY_TEXT = (
    (r"<!doctype html.{0,600}<meta name=\"generator\" content=\"Dendrolect", "Dendrolect's report", _PROJECT),
    (r"(#[^\n]*\n){1,3}# Written by Dendrolect", "Dendrolect's R script", _PROJECT),
    (r"#nexus\n\[[^\]]* cognate sets?\b[^\]]*\]\s+begin data", "Dendrolect's cognates.nex", _PROJECT),
    (r"heatmap\n[^\n]+\n\ndendrogram\n", "Dendrolect's file of captions", _PROJECT),
    (r"(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<kml", "a KML map", "Load it on Map, once the words are in."),
    (r"(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<lift", "a LIFT dictionary", _TABLE),
    (r"<!doctype html|<html|<table", "an HTML page", _TABLE),
    (r"<\?xml", "an XML document", _TABLE),
    (r"(\[[^\]]*\]\s*)?\(+[^\t]*,[^\t]*\)[^\s,]*;\s*$", "a Newick tree", "Import the words or distances behind it."),
    (r">[^\n\t,]*\n[^\n\t,]+\n+>", "a FASTA alignment", _TABLE),
    (r"\d+ +\d+ *\n+\S[^\n]*[ \t][01?ACGT -]{5,}\n", "a PHYLIP file of characters", "Import a PHYLIP distance matrix."),
    (r"#mega", "a MEGA file", "Save the matrix as CSV."),
    (r"\\\w+ [^\n]*\n(\s*\\\w+[^\n]*\n){2}", "a Toolbox (SFM) file", _TABLE),
    (r".{0,9000}\n[A-Z_\d]+\{[\w.]+\|[^\n]*\}", "ASJP's own text format", "Import ASJP's table or its CLDF."),
)
# Our own tables, by how their first row begins.
_BY_HEADER = (
    (
        "variety,item,form,set,source",
        "the output of `dendrolect cognates`",
        "Import the list that it was made from, or wordlist.csv from `dendrolect export`.",
    ),
    (
        "Percentage of items alike",
        "Dendrolect's similarity.csv",
        "Import distances.csv, which is not rounded, or project.dendrolect.json.",
    ),
    ("variety,cluster,name,size,colour", "Dendrolect's clusters.csv", _PROJECT),
    ("variety,latitude,longitude,cluster,name", "Dendrolect's sites.csv", _PROJECT),
    ("cluster,name,kind,item,inside", "Dendrolect's evidence.csv", _PROJECT),
    ("merge,first,second,height,size", "Dendrolect's merges.csv", _PROJECT),
    ("variety,written as", "Dendrolect's names.csv", _PROJECT),
)
_BY_MEMBER = (
    ("word/document.xml", "a Word document", "Copy its table, and paste that here."),
    ("Index/Document.iwa", "a Numbers spreadsheet", "Export it as xlsx."),
    ("doc.kml", "a KMZ map", "Load it on Map, once the words are in."),
)


def _refuse(what: str, remedy: str) -> None:
    raise InputError(f"This is {what}, which is not read as a word list. {remedy}")


def check_bytes(data: bytes) -> None:
    for pattern, *refusal in _BY_START:
        if re.match(pattern, data):
            _refuse(*refusal)


def check_text(text: str) -> None:
    start = text[:20_000].lstrip().replace("\r\n", "\n").replace("\r", "\n")
    for pattern, *refusal in _BY_TEXT:
        if re.match(pattern, start, re.IGNORECASE | re.DOTALL):
            _refuse(*refusal)


def check_archive(archive: zipfile.ZipFile) -> None:
    for member, *refusal in _BY_MEMBER:
        if member in archive.namelist():
            _refuse(*refusal)


def check_sheet(sheet: Sheet) -> None:
    if {"Grid", "Pair", "Steps", "Merges", "Method"} <= set(sheet.names):
        _refuse("Dendrolect's working.xlsx", f"{_PROJECT} For the bare words, choose the sheet Grid.")
    first = ",".join(sheet.rows[0][:8]) + ","
    for start, *refusal in _BY_HEADER:
        if first.startswith(f"{start},"):
            _refuse(*refusal)
