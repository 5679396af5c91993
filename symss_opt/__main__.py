"""Run the ``symss`` command as ``python -m symss_opt``."""

from symss_opt.cli import main

if __name__ == "__main__":
    main(prog_name="symss")
