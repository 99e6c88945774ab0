"""The files that the converter reads when it starts: its configuration, the class index and the queries."""

from html import escape

from st4rt_annot.java.model import Mirrored
from st4rt_annot.java.names import CONVERTER

CONFIGURATION = "empire.properties"
INDEX = "class-index.properties"
QUERIES = "sparql_queries.xml"

_CONFIGURATION = f"""# Name this file in the system property empire.configuration.file.
# The path below starts from the working directory.
annotation.index={INDEX}
"""


def resource_files(mirrored: Mirrored) -> dict[str, str]:
    files = {CONFIGURATION: _CONFIGURATION, INDEX: f"{CONVERTER}.RdfsClass={','.join(sorted(mirrored.indexed))}\n"}
    # The converter reads only the first such file on the class path, so an empty one could hide another standard's.
    if mirrored.queries:
        queries = "".join(
            f"  <query>\n    <name>{name}</name>\n"
            f"    <sparqlQuery>\n{escape(text, quote=False)}\n    </sparqlQuery>\n  </query>\n"
            for name, text in mirrored.queries.items()
        )
        files[QUERIES] = f'<?xml version="1.0" encoding="UTF-8"?>\n<queries>\n{queries}</queries>\n'
    return {f"resources/{name}": text for name, text in files.items()}
