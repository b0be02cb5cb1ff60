"""The memory of ever larger books of Akaris of size 20, beside that of another pcg. Linux only.

python benchmarks/large_books.py [OTHER_PCG_COMMAND]
"""

import sys
import tempfile

from commands import PCG, measure


def main(*others):
    for pcg in (PCG, *others):
        with tempfile.TemporaryDirectory() as folder:
            command = [pcg, "booklet", "--type", "akari:size=20", "--seed", "1", "--jobs", "1"]
            measure([*command, "--count", "4"], folder)  # which compiles
            for count in (100, 1000):
                done = measure([*command, "--count", str(count), "-o", f"{count}.pdf"], folder)
                print(
                    f"{pcg}, {count:,}: {done.megabytes:.0f} MB, {done.seconds:.0f} s", flush=True
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
