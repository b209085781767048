import pytest

from tests.language import pseudo


@pytest.fixture(scope="module")
def pseudo_language(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        pseudo.install(tmp_path_factory.mktemp("locales"), patch)
        yield
    pseudo.forget_words()
