"""The size of the bot and its packages, without pip and the demo: ``python -m tests.bench.installed_size``."""

import subprocess
import sys
import tempfile
import venv
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]


def measure():
    """Megabytes by package, compiled as pip leaves them, in a new environment with the pinned versions."""
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, symlinks=True)
        pip = [sys.executable, "-m", "pip", "--python", Path(folder, "bin", "python"), "--disable-pip-version-check"]
        subprocess.run([*pip, "install", "-qq", "--constraint", ROOT / "constraints.txt", ROOT], check=True)
        (packages,), sizes = Path(folder).glob("lib/*/site-packages"), Counter()
        for file in packages.rglob("*"):
            if file.is_file():
                sizes[file.relative_to(packages).parts[0]] += file.stat().st_size / 1e6
    return sizes


if __name__ == "__main__":
    sizes = measure()
    for name, megabytes in [*sizes.most_common(12), ("in all", sizes.total())]:
        print(f"{name:<28}{megabytes:6.1f} MB")
