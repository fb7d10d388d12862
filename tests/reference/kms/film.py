"""Films the delay from a real key to the monitor: the game's, and both articles' loops'."""

import argparse
import sys
import tempfile
from pathlib import Path

import footage
import guest

SECONDS: int = 27
# The raylib article's loop has no vsync, so it is filmed at this many points of a refresh.
PHASES: int = 6
DESKTOPS: dict[str, str] = {
    "gnome": """mutter --wayland --sm-disable >desktop 2>&1 & sleep 8
export DISPLAY=:0 XAUTHORITY=$(ls $XDG_RUNTIME_DIR/.mutter-Xwaylandauth.*)
export WAYLAND_DISPLAY=wayland-0 XDG_SESSION_TYPE=wayland""",
    "gnome-xorg": """Xorg :0 vt1 -keeptty -nolisten tcp >desktop 2>&1 & sleep 6
export DISPLAY=:0
mutter --x11 --sm-disable >>desktop 2>&1 & sleep 6""",
}
# The first two variables make X take the software renderer for a GPU, so that frames go by DRI3
# and Present, as a GPU's do. The short first run fills the shader cache.
SCRIPT: str = """cd /tmp
export force_gl_renderer=GPU MESA_LOADER_DRIVER_OVERRIDE=kms_swrast
export GSETTINGS_BACKEND=memory SDL_AUDIODRIVER=dummy
{desktop}
/job/tickpong --start versus --seconds 4 --window 160x120 --mute
{takes}
cat desktop
tar -cz *.film | base64 >/dev/ttyS1
"""


def film(game: Path, desktop: str, hertz: int) -> dict[str, footage.Figures]:
    programs = {"tickpong": game, "raylib": guest.CACHE / "raylib", "glut": guest.CACHE / "glut"}
    commands = {
        "tickpong": f"tickpong --start versus --seed 3 --seconds {SECONDS} --window 160x120 --mute",
        "glut": f"glut {SECONDS} {hertz}",
    }
    for phase in range(PHASES):
        phase_ms = 1000 / hertz * phase / PHASES
        commands[f"raylib+{phase_ms:.1f}"] = f"raylib {SECONDS} {hertz} {phase_ms}"
    takes = "\n".join(
        f"echo >/proc/film; /job/{command}; cat /proc/film >{name}.film"
        for name, command in commands.items()
    )
    script = SCRIPT.format(desktop=DESKTOPS[desktop], takes=takes)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        guest.run(script, programs, hertz, folder)
        try:
            return {name: footage.judge(folder / f"{name}.film") for name in commands}
        except ValueError as error:
            sys.exit(f"{guest.console(folder)}\n{error}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path)
    parser.add_argument("--desktop", choices=DESKTOPS, help="only this one")
    parser.add_argument("--hertz", type=int, default=60, help="the monitor's rate")
    options = parser.parse_args()
    print("desktop     program      key to screen, mean: ms  frames  refreshes repeated")
    for desktop in [options.desktop] if options.desktop else DESKTOPS:
        for program, seen in film(options.game, desktop, options.hertz).items():
            delay = f"{seen.delay_ms:24.1f}  {seen.delay_ms / seen.period_ms:6.2f}"
            print(f"{desktop:11} {program:11} {delay}  {seen.percent_repeated:17.1f}%", flush=True)


if __name__ == "__main__":
    main()
