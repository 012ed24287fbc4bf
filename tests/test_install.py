import tomllib

from dendrolect.resources import HOME


def test_the_hosts_list_of_requirements_is_the_packages():
    lines = [line for line in (HOME / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    assert lines == [*tomllib.loads((HOME / "pyproject.toml").read_text())["project"]["dependencies"], "-e ."]
