import pytest

from anyray.errors import AnyrayError
from anyray.ops.kubeflow.cron import six_fields


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("0 2 * * MON", "0 0 2 * * mon"),
        ("30 0 02 1,15 jan-jun/2 ?", "30 0 02 1,15 jan-jun/2 ?"),
        (" */15  9-17 * * 1-5 ", "0 */15 9-17 * * 1-5"),
        ("0 0 29 2 *", "0 0 0 29 2 *"),
        ("0 2 * * 7", "0 0 2 * * 0"),
        ("0 2 * * mon,5-7", "0 0 2 * * 0,1,5,6"),
        ("@weekly", "0 0 0 * * 0"),
    ],
)
def test_kubeflow_always_gets_six_fields(given, sent):
    assert six_fields(given) == sent


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("", "is no schedule"),
        ("every monday", "is no schedule"),
        ("0 24 * * *", "hour can't be '24'"),
        ("0 2 * * 8", "weekday can't be '8'"),
        ("0 2 * * fri-mon", "weekday can't be"),
        ("*/0 2 * * *", "minute can't be"),
        ("0 2 1, * *", "day can't be ''"),
        ("* 0 2 * * *", "the first is seconds"),
        ("0 0 30 2 *", "never run"),
    ],
)
def test_a_wrong_schedule_is_refused(given, message):
    with pytest.raises(AnyrayError, match=message):
        six_fields(given)
