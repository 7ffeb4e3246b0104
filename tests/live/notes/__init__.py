"""An app of migrations alone, which stands for models that change between releases."""
