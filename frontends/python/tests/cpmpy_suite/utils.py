"""The helpers that CPMpy's tests import, and that its source package leaves out."""


def skip_on_missing_pblib(**_):
    return lambda test: test


def inclusive_range(low, high):
    return range(low, high + 1)


def lambda_assert(holds):
    def check():
        assert holds()

    return check
