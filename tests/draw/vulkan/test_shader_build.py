"""cmake/Effects.cmake, in a small project of its own."""
import re
import subprocess

from harness import SOURCE, CommandTest

PROJECT = f"""cmake_minimum_required(VERSION 3.25)
project(Effects CXX)
set(CMAKE_CXX_STANDARD 20)
include("{SOURCE}/cmake/Effects.cmake")
add_executable(list list.cpp)
target_include_directories(list PRIVATE "{SOURCE}/src")
craterline_effects(list ${{PROJECT_SOURCE_DIR}})
"""
LIST = """#include <cstdio>
#include "draw/vulkan/effect_code.hpp"
int main() {
    for (const auto& code : craterline::gpu::embedded_effects()) {
        std::printf("%s %08x %08x\\n", code.name.data(), code.vertex[0], code.pixel[0]);
    }
}
"""
VERTEX = "float4 VS() : SV_Position { return 0; }\n"
PIXEL = "float4 PS() : SV_Target { return 1; }\n"


class ShaderBuild(CommandTest):
    def setUp(self):
        super().setUp()
        self.folder /= "a project"
        for name, text in {"CMakeLists.txt": PROJECT, "list.cpp": LIST, "Shared.hlsli": VERTEX,
                           "Plain.fx": VERTEX + PIXEL, "Sharing.fx": '#include "Shared.hlsli"\n' + PIXEL}.items():
            self.write(name, text)
        subprocess.run(["cmake", "-G", "Ninja", "-B", "out"], cwd=self.folder, check=True, capture_output=True)

    def build(self, status=0):
        done = subprocess.run(["ninja", "-C", "out"], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def compiled(self):
        return sorted(re.findall(r"Compiling the effect (\S+)", self.build()))

    def test_builds_what_is_new_or_uses_a_changed_include_and_embeds_it(self):
        self.assertEqual(self.compiled(), ["Plain", "Sharing"])
        self.assertEqual(self.compiled(), [])
        self.write("Shared.hlsli", VERTEX.replace("0", "0.5"))
        self.assertEqual(self.compiled(), ["Sharing"])
        self.write("New.fx", VERTEX + PIXEL)
        self.assertEqual(self.compiled(), ["New"])
        for path in [*self.folder.rglob("*.fx"), *self.folder.rglob("*.spv")]:
            path.unlink()
        self.assertEqual(subprocess.check_output(self.folder / "out/list", text=True).splitlines(),
                         [f"{name} 07230203 07230203" for name in ("New", "Plain", "Sharing")])

    def test_a_syntax_error_or_a_missing_entry_point_fails_with_the_file_and_the_cause(self):
        for text, said in ((VERTEX + PIXEL.replace(";", ""), r"(?s)Plain.fx: error: VS does not compile.*Plain.fx:2:"),
                           (VERTEX + PIXEL.replace("PS", "Ps"), "Plain.fx: error: it has no entry point PS"),
                           (PIXEL, "Plain.fx: error: it has no entry point VS")):
            self.write("Plain.fx", text)
            self.assertRegex(self.build(status=1), said)
        self.assertRegex(self.build(status=1), "no entry point VS")
