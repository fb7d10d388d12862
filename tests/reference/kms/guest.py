"""Boots the machine that `build` makes, with one job to do."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

CACHE: Path = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "tickpong-kms")
# QEMU 7.2 misreads some vector instructions. So the CPU has no AVX2, and INIT keeps libgcrypt,
# which X uses, to plain instructions. With -icount the guest's clock counts instructions, so the
# host's load does not move the figures.
QEMU: str = (
    "qemu-system-x86_64 -accel tcg -icount shift=0,sleep=off -cpu max,-avx2 -m 3G -nodefaults"
    " -display none -no-reboot -serial file:console -serial file:results -initrd initrd"
)
KERNEL: str = "quiet console=ttyS0 mitigations=off panic=-1 rdinit=/bin/sh -- /job/init"
INIT: str = """export PATH=/sbin:/bin
mkdir -p /etc/gcrypt; echo all >/etc/gcrypt/hwf.deny
insmod /modules/drm.ko vblankoffdelay=0
for module in evdev drm_kms_helper drm_shmem_helper; do insmod /modules/$module.ko; done
insmod /modules/vkms.ko hertz={hertz} enable_cursor=0 enable_writeback=0
exec /lib/systemd/systemd --unit=job.service
"""


def console(folder: Path) -> str:
    """What the guest printed."""
    return (folder / "console").read_text(errors="replace")


def run(script: str, programs: dict[str, Path], hertz: int, folder: Path) -> None:
    """Runs `script` in the guest, with `programs` in /job.

    The script sends a tarball to the second serial port, which is unpacked into `folder`.
    """
    job = folder / "job"
    job.mkdir()
    (job / "init").write_text(INIT.format(hertz=hertz))
    (job / "run").write_text(script)
    for name, path in programs.items():
        shutil.copy(path, job / name)
    pack = 'find job | cpio --quiet -o -H newc | cat "$0" - >initrd'
    subprocess.run(["sh", "-c", pack, CACHE / "root.cpio"], cwd=folder, check=True)
    boot = [*QEMU.split(), "-kernel", CACHE / "vmlinuz", "-append", KERNEL]
    subprocess.run(boot, cwd=folder, check=True)
    if subprocess.run("base64 -di results | tar -xz", shell=True, cwd=folder).returncode:
        sys.exit(console(folder))
