"""Rebuild framebridge/etl/neo4j-jars.txt. Needs Maven.

    python scripts/pin_neo4j.py 5.26.30

The list is resolved here, once, because resolving at run time is slow and other resolvers pick
other versions than Maven does.
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>framebridge</groupId><artifactId>server</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
</dependency></dependencies></project>"""
LIST = Path(__file__).parents[1] / "framebridge" / "etl" / "neo4j-jars.txt"


def pins(version: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(version=version))
        command = (
            "mvn -q -B dependency:list -DincludeScope=runtime"
            " -DoutputAbsoluteArtifactFilename -DoutputFile=list.txt"
        )
        subprocess.run(command.split(), cwd=folder, check=True)
        rows = Path(folder, "list.txt").read_text().splitlines()
    lines = []
    for row in filter(lambda row: ":jar:" in row, rows):
        group, artifact, *_, release, _scope, path = row.split()[0].split(":")
        jar = Path(path)
        digest = hashlib.sha256(jar.read_bytes()).hexdigest()
        lines.append(f"{group.replace('.', '/')}/{artifact}/{release}/{jar.name} {digest}\n")
    return sorted(lines)


if __name__ == "__main__":
    LIST.write_text("".join(pins(sys.argv[1])))
