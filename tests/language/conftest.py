import pytest

from pursuit.language import catalogues
from tests.language import pseudo


@pytest.fixture(scope="module")
def pseudo_language(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        pseudo.install(tmp_path_factory.mktemp("locales"), patch)
        yield
    catalogues.catalogue.cache_clear()
