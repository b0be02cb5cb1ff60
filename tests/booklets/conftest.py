from sites import chromium, site_book, visit  # noqa: F401
