"""Where the command line starts."""

import gc


def main() -> None:
    # Modules and traces are a great many small objects that all live to the end, so collecting them finds nothing:
    # do it seldom, from before the imports, and not at all on the way out.
    gc.set_threshold(200_000, 50, 100)
    from bptutor import cli

    try:
        cli.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
