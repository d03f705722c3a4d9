"""Builds and runs a small game with each package, outside the checkout. `./dev packages` runs this."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
FORMATS = {"float": [], "fixed": ["-DCLACK_FIXED"]}
JOBS = os.environ.get("CLACK_JOBS", "2")

PROJECT = """cmake_minimum_required(VERSION 3.16)
project(game C)
%s
add_executable(float game.c)
add_executable(fixed game.c)
target_link_libraries(float clack::clack)
target_link_libraries(fixed clack::fixed)
add_library(level STATIC)
target_link_libraries(level clack::fixed)
clack_add_tiled_map(level level.tmx)
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          check=False, **options)
    assert done.returncode == 0, f"{shlex.join(map(str, command))}\n{done.stdout}"
    return done.stdout


def setUpModule():
    global DIST, SOURCE
    folder = tempfile.TemporaryDirectory(prefix="clack-packages-")
    unittest.addModuleCleanup(folder.cleanup)
    DIST = Path(folder.name)
    run(ROOT / "dev", "dist", "--url", "https://example.org/clack", DIST)
    for archive in list(DIST.iterdir()):
        shutil.unpack_archive(archive, DIST / archive.name.split("-", 2)[-1].removesuffix(".zip").replace(".tar.gz", ""))
    (SOURCE,) = DIST.glob("*/clack-*/")


class Packages(unittest.TestCase):
    def setUp(self):
        self.home = Path(tempfile.mkdtemp(dir=DIST))
        shutil.copy(HERE / "game.c", self.home)

    def assert_plays(self, program, number_format):
        self.assertEqual(run(program), f"{number_format}: a hit after 8 tenths of a second\n")

    def build_with_cmake(self, lines, *options):
        """Returns the files that were compiled."""
        for file in (ROOT / "examples/scenes/platformer").glob("*.t[ms]x"):
            shutil.copy(file, self.home)
        (self.home / "CMakeLists.txt").write_text(PROJECT % lines)
        build = self.home / "build"
        run("cmake", "-S", self.home, "-B", build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        run("cmake", "--build", build, "--parallel", JOBS)
        commands = json.loads((build / "compile_commands.json").read_text())
        for number_format, flags in FORMATS.items():
            self.assert_plays(build / number_format, number_format)
            (command,) = [c["command"] for c in commands if f"/{number_format}.dir/game.c" in c["command"]]
            leaked = [word for word in command.split() if word.startswith("-") and word[1] not in "Iioc"]
            self.assertEqual(leaked, flags)
        self.assertNotIn("CMAKE_BUILD_TYPE:STRING=Rel", (build / "CMakeCache.txt").read_text())
        return {Path(command["file"]) for command in commands}

    def assert_only_the_kernel(self, files):
        others = {file.name for file in files if file.parent.parent.name != "src"}
        self.assertEqual(others, {"game.c", "level.c"})

    def test_add_subdirectory(self):
        self.assert_only_the_kernel(self.build_with_cmake(f'add_subdirectory("{SOURCE}" clack)'))

    def test_fetch_content(self):
        origin = self.home / "origin"
        shutil.copytree(SOURCE, origin)
        for words in ["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "release"]:
            run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false", *words, cwd=origin)
        self.assert_only_the_kernel(self.build_with_cmake(f"""include(FetchContent)
            FetchContent_Declare(clack GIT_REPOSITORY {origin.as_uri()} GIT_TAG release)
            FetchContent_MakeAvailable(clack)"""))

    def test_install_with_only_a_c_compiler(self):
        tools, build, prefix = self.home / "bin", self.home / "clack", self.home / "moved"
        tools.mkdir()
        for name in "cc", "as", "ld", "ar", "ranlib", "make", "cmake", "sh", "uname":
            (tools / name).symlink_to(shutil.which(name))
        bare = {"PATH": str(tools)}
        run("cmake", "-S", SOURCE, "-B", build, "-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF", "-DCMAKE_BUILD_TYPE=Debug", env=bare)
        run("cmake", "--build", build, "--parallel", JOBS, env=bare)
        run("cmake", "--install", build, "--prefix", self.home / "installed", env=bare)
        (self.home / "installed").rename(prefix)

        self.build_with_cmake("find_package(clack 1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={prefix}")
        search = {**os.environ, "PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig")))}
        for number_format, package in ("float", "clack"), ("fixed", "clack-fixed"):
            flags = run("pkg-config", "--cflags", "--libs", package, env=search).split()
            run("cc", "game.c", *flags, "-o", number_format, cwd=self.home)
            self.assert_plays(self.home / number_format, number_format)

    def test_two_files(self):
        folder = DIST / "two-files/clack"
        self.assertEqual(sorted(os.listdir(folder)), ["clack.c", "clack.h"])
        strict = "-std=c99 -Wall -Wextra -Wconversion -pedantic -Werror".split()
        for compiler, level in ("gcc", "-Os"), ("clang", "-O0"), ("tcc", "-O0"):
            for number_format, flags in FORMATS.items():
                run(compiler, level, *strict, *flags, "-DTWO_FILES", f"-I{folder}", "game.c", folder / "clack.c", "-o", "game", cwd=self.home)
                self.assert_plays(self.home / "game", number_format)

    def playdate_sdk(self):
        sdk = shutil.copytree(HERE / "playdate_sdk", self.home / "sdk")
        shutil.copy(ROOT / "tests/lua/stand_in/pd_api.h", sdk / "C_API")
        return sdk, {**os.environ, "PLAYDATE_SDK_PATH": str(sdk)}

    def build_for_playdate(self, source, sdk, env):
        build = tempfile.mkdtemp(dir=self.home)
        run("cmake", "-S", source, "-B", build, f"-DCMAKE_TOOLCHAIN_FILE={sdk}/C_API/buildsupport/arm.cmake", env=env)
        run("cmake", "--build", build, "--parallel", JOBS)
        return Path(build)

    def assert_is_for_the_playdate(self, program):
        attributes = run("arm-none-eabi-readelf", "-A", program)
        self.assertIn("VFP registers", attributes)
        self.assertNotIn("Tag_ARM_ISA_use: Yes", attributes)
        self.assertIn("clack_step", run("arm-none-eabi-nm", program))

    def test_the_playdate_project_builds_for_the_device(self):
        sdk, env = self.playdate_sdk()
        project = DIST / "playdate/crane"
        run("make", "-C", project, env=env)
        self.assert_is_for_the_playdate(project / "pdex.elf")
        self.assert_is_for_the_playdate(self.build_for_playdate(project, sdk, env) / "Crane_DEVICE")
        self.assertTrue((project / "Source/clack.lua").exists())

    def test_a_library_without_the_games_flags_fails_to_link(self):
        sdk, env = self.playdate_sdk()
        (self.home / "main.c").write_text("""#include <clack/clack.h>
            int eventHandler(clack_world *world) { return clack_world_init(world, 0) + clack_step(world, 0); }\n""")
        lists = f"""cmake_minimum_required(VERSION 3.16)
            project(game C)
            add_subdirectory("{SOURCE}" clack)
            add_executable(game main.c)
            target_link_libraries(game %s)
            set(SDK "{sdk}")
            set(PLAYDATE_GAME_DEVICE game)
            include("{sdk}/C_API/buildsupport/playdate_game.cmake")\n"""
        (self.home / "CMakeLists.txt").write_text(lists % "clack::clack")
        with self.assertRaisesRegex(AssertionError, "undefined.*clack_world_init_built_for_cortex_m_hard_float"):
            self.build_for_playdate(self.home, sdk, env)
        (self.home / "CMakeLists.txt").write_text(lists % "clack::sources")
        self.assert_is_for_the_playdate(self.build_for_playdate(self.home, sdk, env) / "game")

    def test_a_16_bit_int_is_refused(self):
        for core in "avr", "msp430":
            with self.assertRaisesRegex(AssertionError, "error: .clack needs a core whose int has 32 bits"):
                run("clang", f"--target={core}", "-ffreestanding", "-fsyntax-only", "-xc", SOURCE / "include/clack/clack.h")

    def test_arduino(self):
        shutil.copytree(HERE / "arduino", self.home / "hardware/test")
        for number_format, name in ("float", "clack"), ("fixed", "clack_fixed"):
            libraries, build = DIST / f"arduino-{number_format}", self.home / number_format
            build.mkdir()
            run("arduino-builder", "-compile", "-hardware", "/usr/share/arduino-builder", "-hardware", self.home / "hardware",
                "-tools", "/usr/bin", "-libraries", libraries, "-fqbn", "test:host:host", "-build-path", build,
                libraries / name / "examples/KeepUp/KeepUp.ino")
            # The ground's top is at 50 cm, and the ball's radius is 25.
            self.assertRegex(run(build / "program"), r"\A(Kicks: \d\n){5}Game over.*: 7[45]\n\Z")
            self.assertEqual("clack_step_fixed" in run("nm", build / "program"), number_format == "fixed")
            self.assertEqual(json.loads((libraries / name / "library.json").read_text())["name"], name)
            self.assertIn("\nurl=https://example.org/clack\n", (libraries / name / "library.properties").read_text())
