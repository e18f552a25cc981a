"""`python -m roclab` is the `roclab` command."""

from roclab.cli import main

if __name__ == "__main__":
    main(prog_name="roclab")
