from anyray.imaging.folders import list_files


def test_folders_are_walked_in_order_and_nothing_is_dropped(tmp_path):
    names = ["export/._a", "export/a/1", "export/a/b/2.DCM", "export/z.xml"]
    for name in reversed(names):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "export/empty").mkdir()
    listed = list_files([tmp_path / "missing", tmp_path / "export", tmp_path / "export/z.xml"])
    assert listed == [tmp_path / name for name in ["missing", *names, "export/z.xml"]]


def test_links_are_followed_but_not_in_circles(tmp_path):
    for name in ("export", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "elsewhere/1").touch()
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "export")
    (tmp_path / "export/more").symlink_to(tmp_path / "elsewhere")
    assert list_files([tmp_path / "export"]) == [tmp_path / "export/more/1"]
