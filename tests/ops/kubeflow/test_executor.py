import json

from anyray.ops.kubeflow.executor import with_names
from anyray.stages.runner import run_stage

EXPORT = {
    "images/DOE^JANE/1": b"one",
    "images/Röntgen DOE.dcm": b"two",
    "images/0": b"",
    "labels.csv": b"table",
}


def test_a_task_s_snapshot_keeps_the_files_names_out_of_its_paths(tmp_path):
    for name, data in EXPORT.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    settings = json.dumps({"source": {"images": f"{tmp_path}/images", "labels": f"{tmp_path}/labels.csv"}})
    task, out = json.dumps({"outputs": {"outputFile": f"{tmp_path}/receipt"}}), tmp_path / "out"
    run_stage(["snapshot", f"--settings={settings}", f"--out={out}", f"--executor-input={task}"])

    assert not list(out.rglob("*DOE*"))
    with with_names(out) as snapshot:
        files = filter(lambda path: path.is_file(), snapshot.rglob("*"))
        assert {path.relative_to(snapshot).as_posix(): path.read_bytes() for path in files} == EXPORT
