import pytest

from xcoref.resources import spacy_model


@pytest.fixture(scope="package")
def stock_spacy():
    """The model as any spaCy user loads it."""
    import spacy

    return spacy.load(spacy_model.model_path())
