"""`python -m golf_engine` is the `golf-engine` command."""

import sys

from golf_engine._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
