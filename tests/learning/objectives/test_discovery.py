import subprocess
import sys

NEW_MODULE = """
from typing import ClassVar
from anyray.learning.objectives.agreement import Agreement
from anyray.learning.objectives.base import Objective

class Stricter(Agreement):
    name: ClassVar[str] = "stricter"

class Nameless(Objective):
    pass
"""


def test_a_new_module_is_all_that_an_objective_needs(tmp_path):
    (tmp_path / "stricter.py").write_text(NEW_MODULE)
    code = f"""
from anyray.learning import objectives
objectives.__path__.append({str(tmp_path)!r})
exec(open(objectives.__file__).read(), vars(objectives))
found = objectives.OBJECTIVES
print(found["stricter"].__name__, found["plain"].__name__)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "Stricter",
        "Objective",
    ]
