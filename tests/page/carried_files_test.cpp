#include "page/carried_files.hpp"

#include <gmock/gmock.h>

#include "base/platform/new_file.hpp"
#include "io/rewindable.hpp"
#include "scenes/generated_install.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using testing::Contains;
using testing::Key;
using testing::Not;
using testing::StartsWith;

class CarriedFiles : public testing::Test {
protected:
    page::Files files_for(const std::string& type, bool with_install) {
        const std::string feed = R"({"craterline": 1, "map": {"legend": {".": "sand"}, "rows": ["....", "...."]}})"
                                 "\n{\"tick\": 0, \"units\": [{\"id\": 1, \"x\": 9, \"y\": 9, \"type\": \"" +
                                 type + "\"}]}\n";
        FileTree data = built_in_data();
        must(data.add_folder(folder.path()));
        const Warn warn = [&](const Error& warning) { warnings += warning.message(); };
        Input input = must(open_input(InputFile::of({"game.jsonl", bytes_of(feed)}), data, warn));
        must(make_rewindable(input, false));
        return must(page::files_for_game(*input.playback, data, with_install, warn));
    }

    ScratchFolder folder;
    std::string warnings;
};

} // namespace

TEST_F(CarriedFiles, AreThoseThatTheGameShows) {
    const File model = must(built_in_data().read("models/crate.toml"));
    for (const char* name : {"models/tank.toml", "models/unused.toml", "notes.txt"}) {
        must(os::write_file(folder.path() / name, model.bytes));
    }
    const page::Files files = files_for("tank", false);
    EXPECT_THAT(files, Contains(Key(StartsWith("/data/"))).Times(1));
    for (const char* path : {"/data/1/models/tank.toml", "/built-in/art/explosion_medium.anim.zst",
                             "/built-in/ground/sand.material.planes"}) {
        EXPECT_THAT(files, Contains(Key(path)));
    }
    for (const char* path : {"/built-in/art/haze.anim.zst", "/built-in/ground/lava.material.planes"}) {
        EXPECT_THAT(files, Not(Contains(Key(path))));
    }
    EXPECT_EQ(warnings, "");
}

TEST_F(CarriedFiles, HoldAnInstallsArtOnlyWhenAsked) {
    scenes::GeneratedTables().write_to(folder.path());
    for (const char* name : {"anim/main_000.anim", "anim/main_001.anim"}) {
        must(os::write_file(folder.path() / name, scenes::generate_anim({})));
    }
    EXPECT_THAT(files_for("starcraft:0", false), Not(Contains(Key(StartsWith("/data/")))));
    EXPECT_THAT(warnings, testing::HasSubstr("--install-art"));

    const page::Files files = files_for("starcraft:0", true);
    EXPECT_THAT(files, Contains(Key("/data/1/anim/main_000.anim")));
    EXPECT_THAT(files, Contains(Key("/data/1/ARR/images.dat")));
    EXPECT_THAT(files, Not(Contains(Key("/data/1/anim/main_001.anim"))));
}

} // namespace craterline::test
