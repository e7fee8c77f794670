#include "art/sources/models/exported_sheets.hpp"

#include <gmock/gmock.h>

#include "model/model_text.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using namespace models;

// A file that the model `m` stands for.
Result<File> exported(std::string_view text, std::string_view path) {
    const ScratchFolder folder;
    const ModelFiles files = model_files_of(text);
    folder.write("models/m.toml", files.main.bytes);
    folder.write("models/materials.toml", files.libraries[0].bytes);
    FileTree data;
    must(data.add_folder(folder.path()));
    ModelLibrary library(data, no_warning);
    return make_exported(exported_file_at(data, path).value(), library);
}

// In texels from the anchor.
std::vector<TexelRect> frames_of(std::string_view text) {
    const File file = must(exported(text, "art/m.anim"));
    const Anim anim = must(parse_anim(file));
    std::vector<TexelRect> areas(anim.frames.size());
    std::ranges::transform(anim.frames, areas.begin(), [&](const AnimFrame& frame) {
        return frame.in_box.moved({-anim.box.width / 2, -anim.box.height / 2});
    });
    return areas;
}

} // namespace

TEST(ExportedSheets, CentreTheBoxAndHaveEachPictureOnce) {
    constexpr std::string_view model = R"(
        parts = [{ box = [4, 2, 2], at = [6, 0, 1], bevel = 0, is = "plain" }]
        joints.gun = { turret = true, parts = [{ box = 2, at = [0, 0, 4], is = "plain" }] }
        clips.attack = { steps = 4, ticks = 1.5, gun.y = [-1, 0, -1, 0] })";
    EXPECT_THAT(std::string(as_text(must(exported(model, "art/m.toml")).bytes)), testing::EndsWith(R"(
[clips.attack]
steps = 4
ticks_per_step = 1.5
loops = true
layers = [
  { image = "m_turret.anim", first = 17, directions = 17, steps = 2, turret = true },
  { image = "m.anim", first = 0, directions = 17, steps = 1 },
  { image = "m_shadow.anim", first = 0, directions = 32, steps = 1, mode = "shadow" },
  { image = "m_turret_shadow.anim", first = 32, directions = 32, steps = 2, turret = true, mode = "shadow" },
]
)"));
    const std::vector<TexelRect> body = frames_of(model);
    ASSERT_EQ(body.size(), 17U);
    // The box spans x from 4 to 8, and the screen from 2.03 above the position to 0.78 below.
    EXPECT_EQ(body[0], (TexelRect{16, -8, 32, 3}));
    EXPECT_EQ(body[16], (TexelRect{-32, -8, -16, 3}));
}

// Users keep edited copies of single images, which are drawn with the others by these.
TEST(ExportedSheets, HaveTheirFramesInTheReleasedOrder) {
    FileTree released;
    must(released.add_folder(source_folder() / "tests/released/1/built-in"));
    const FileTree data = built_in_data();
    ModelLibrary library(data, no_warning);
    const std::vector<std::string> paths = released.list("art", ".toml");
    ASSERT_GE(paths.size(), 3U);
    for (const std::string& path : paths) {
        EXPECT_EQ(as_text(must(make_exported(exported_file_at(data, path).value(), library)).bytes),
                  as_text(must(released.read(path)).bytes));
    }
}

TEST(ExportedSheets, LeaveOutThePartsOfTheLowTable) {
    const std::string box = "directions = 1\nparts = [{ box = 4, at = [0, 0, 2], bevel = 0, is = 'plain' }]\n";
    const std::string annexed = box + "low.parts = [{ box = 4, at = [5, 0, 2], bevel = 0, is = 'plain' }]";
    EXPECT_EQ(frames_of(annexed), frames_of(box));
    EXPECT_EQ(frames_of(box + "low = { density = 2, directions = 9, steps = 2, ending_steps = 3 }"), frames_of(box));
    EXPECT_THAT(refusal_of(model_from(box + "low.parts = [{ box = 90, at = [0, 0, 390], is = 'plain' }]")),
                testing::HasSubstr("more than 400 map pixels"));
}

} // namespace craterline::test
