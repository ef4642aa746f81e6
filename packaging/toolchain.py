"""Installs what it takes to build for a Rust target, all of it under target/."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "target" / "cross-tools"
# Zig links for every system, and against an old glibc, with no SDK.
PYTHON_TOOLS = ["maturin==1.17.3", "cargo-zigbuild==0.24.1", "ziglang==0.15.2"]
CONDA_RUST = "1.95.0"


def run(*command: str | Path, env: dict[str, str] | None = None, cwd: Path = ROOT) -> None:
    """Ends the script if the command fails. It is looked up as a shell would, so that `npm` finds `npm.cmd`."""
    program = shutil.which(command[0], path=(env or os.environ).get("PATH"))
    if program is None:
        sys.exit(f"{command[0]} is needed, and isn't installed.")
    status = subprocess.run([program, *command[1:]], env=env, cwd=cwd, check=False).returncode
    if status != 0:
        sys.exit(status)


def scripts_of(venv: Path) -> Path:
    return venv / ("Scripts" if os.name == "nt" else "bin")


def rustup_has(target: str) -> bool:
    command = ["rustup", "target", "add", target]
    return bool(shutil.which("rustup")) and subprocess.run(command, capture_output=True, check=False).returncode == 0


def environment(target: str) -> dict[str, str]:
    """The variables with which `cargo`, `cargo-zigbuild` and `maturin` build for the target."""
    env = {"CARGO_TARGET_DIR": str(ROOT / "target" / "cross"), **os.environ}
    python = scripts_of(TOOLS / "python")
    if not python.exists():
        run(sys.executable, "-m", "venv", python.parent)
    run(python / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *PYTHON_TOOLS)
    env["CARGO_ZIGBUILD_PYTHON_PATH"] = str(python / "python")
    folders = [python]

    if not rustup_has(target):
        print(f"rustup can't add {target}, so Rust's library is built from conda-forge's source.", file=sys.stderr)
        rust = TOOLS / f"rust-{CONDA_RUST}"
        if not (rust / "bin" / "cargo").exists():
            packages = [f"rust={CONDA_RUST}", f"rust-src={CONDA_RUST}"]
            run("micromamba", "create", "--quiet", "--yes", "--prefix", rust, "--channel", "conda-forge", *packages)
        folders.append(rust / "bin")
        # Cargo builds the library only as an unstable feature.
        env |= {"RUSTC_BOOTSTRAP": "1", "CARGO_UNSTABLE_BUILD_STD": "std"}

    env["PATH"] = os.pathsep.join([*map(str, folders), env["PATH"]])
    return env
