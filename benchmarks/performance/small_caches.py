"""`yearline` with its caches shrunk, so that one history can fill them."""

from yearline.cli import main
from yearline_models.cache import LruCache

SHRUNK_BY = 16

if __name__ == "__main__":
    full_size = LruCache.__init__
    LruCache.__init__ = lambda cache, capacity: full_size(cache, capacity // SHRUNK_BY)
    main()
