"""Openly licensed Lexibank word lists, fetched on request from pinned commits."""

from dataclasses import dataclass, replace
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.messages import InputError
from dendrolect.read import cldf
from dendrolect.read.source import check_size


@dataclass(frozen=True)
class Entry:
    title: str
    citation: str
    address: str


def _pinned(repository: str, commit: str) -> str:
    return f"https://raw.githubusercontent.com/lexibank/{repository}/{commit}/cldf/"


CATALOGUE = {
    "saenkoromance": Entry(
        "Romance: 43 varieties, 110 items",
        "Saenko, M. (2015). Annotated Swadesh wordlists for the Romance group. The Global Lexicostatistical "
        "Database. Lexibank edition, CC BY 4.0.",
        _pinned("saenkoromance", "10320bb6b32d517b22336a0cd00c8385a85a346e"),
    ),
    "crossandean": Entry(
        "Quechua, Aymara and Uru-Chipaya: 50 varieties, 150 items",
        "Blum, F., Barrientos, C., Ingunza, A. and Poirier, Z. (2023). A phylolinguistic classification of the "
        "Quechua language family. Indiana 40(1), 29–54. Lexibank edition, CC BY 4.0.",
        _pinned("crossandean", "94ff25ef0037f88afc301f950e56d8b8708e6c21"),
    ),
}


def fetch(entry: Entry) -> Grid:
    def opened(name: str) -> bytes:
        try:
            with urlopen(entry.address + quote(name), timeout=15) as response:
                data: bytes = response.read(limits.FILE_BYTES + 1)
                if response.length:
                    check_size(len(data) + response.length)
                    raise ConnectionError
        except HTTPError as error:
            raise InputError(
                f"The catalogue's server refused {name} (status {error.code}). Try again later."
            ) from error
        except (OSError, HTTPException) as error:
            raise InputError(
                "The data set could not be fetched: there seems to be no connection to the internet. "
                "Try again when there is one, or import a copy as a zip."
            ) from error
        check_size(len(data))
        return data

    grid = cldf.from_metadata(opened("cldf-metadata.json"), opened, entry.title)
    return replace(grid, title=entry.title.partition(":")[0], source=entry.citation)
