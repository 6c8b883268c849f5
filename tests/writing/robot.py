"""ROBOT, from Maven Central, as an independent reader of what ontogap writes."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

_PROJECT = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>ontogap</groupId><artifactId>robot</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.obolibrary.robot</groupId><artifactId>robot-command</artifactId><version>1.9.8</version>
  </dependency></dependencies>
</project>"""


@cache
def _class_path() -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(_PROJECT)
        command = ["mvn", "--quiet", "--batch-mode", "dependency:build-classpath", "-Dmdep.outputFile=jars"]
        subprocess.run(command, cwd=folder, check=True)
        return Path(folder, "jars").read_text()


def robot(*arguments: object) -> None:
    """Give an ontology with imports a catalog that answers them all, or ROBOT will fetch them."""
    java = ["java", "-Dfile.encoding=UTF-8", "-XX:TieredStopAtLevel=1", "-cp", _class_path()]
    command = [*java, "org.obolibrary.robot.CommandLineInterface", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise RuntimeError(f"robot {arguments[0]} failed:\n{result.stdout}{result.stderr}")
