"""The program: the command line, with the settings that suit a process of its own."""

import atexit
import gc
import os


def run() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on our small matrices, numpy's other threads only spin
    # Most commands end before a search for cycles could free much, and the last search, at exit, frees nothing of use.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)

    from st4rt_annot.cli import main

    main(prog_name="st4rt-annot")


if __name__ == "__main__":
    run()
