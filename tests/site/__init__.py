import pytest

pytest.register_assert_rewrite("tests.site.two_worlds")
