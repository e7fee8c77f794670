#include "files/file_tree.hpp"

#include <gmock/gmock.h>

#include "base/platform/new_file.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {

TEST(FileTree, FindsTheLastLayersFileInAnyCaseAndNeverLeavesItsFolders) {
    const ScratchFolder folder;
    folder.write("game/TileSet/AshWorld.cv5", "game");
    folder.write("game/TileSet/ice.cv5", "only here");
    folder.write("mod/tileset/ashworld.CV5", "mod");
    folder.write("secret.txt", "outside");
    FileTree files;
    must(files.add_folder(folder.path() / "game"));
    must(files.add_folder(folder.path() / "mod"));

    EXPECT_EQ(as_text(must(files.read("TILESET\\ashworld.cv5")).bytes), "mod");
    EXPECT_EQ(as_text(must(files.read("./tileset/ICE.cv5")).bytes), "only here");
    EXPECT_EQ(files.find_all_in("tileset", ".cv5").size(), 3);
    EXPECT_FALSE(files.contains("../secret.txt"));
    EXPECT_FALSE(files.contains("tileset"));
    EXPECT_FALSE(files.add_folder(folder.path() / "secret.txt"));
}

TEST(NewFile, LeavesTheOldFileAloneUntilItIsCommitted) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder.write("picture.png", "old");
    {
        os::NewFile abandoned = must(os::NewFile::create(path));
        must(abandoned.write(bytes_of("half")));
    }
    EXPECT_EQ(as_text(must(os::read_file(path)).bytes), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    must(os::write_file(path, bytes_of("new")));
    EXPECT_EQ(as_text(must(os::read_file(path)).bytes), "new");
}

TEST(NewFile, TwoForOnePathKeepApart) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder.path() / "a.txt";
    os::NewFile first = must(os::NewFile::create(path));
    os::NewFile second = must(os::NewFile::create(path));
    must(first.write(bytes_of("the first")));
    must(second.write(bytes_of("second")));
    must(first.commit());
    EXPECT_EQ(as_text(must(os::read_file(path)).bytes), "the first");
    must(second.commit());
    EXPECT_EQ(as_text(must(os::read_file(path)).bytes), "second");
}

TEST(NewFile, WritesThroughADescriptorThatLeadsToAFile) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder.path() / "redirected";
    std::FILE* stream = std::fopen(path.c_str(), "w");
    ASSERT_NE(stream, nullptr);
    EXPECT_TRUE(os::write_file("/dev/fd/" + std::to_string(fileno(stream)), bytes_of("output")));
    std::fclose(stream);
    EXPECT_EQ(as_text(must(os::read_file(path)).bytes), "output");
}

TEST(FileTree, AnIndexFindsWhatTheTreeDoes) {
    const ScratchFolder folder;
    folder.write("game/Unit/Zerg/a.grp", "game");
    folder.write("game/unit/zerg/b.grp", "only here");
    folder.write("game/other/c.grp", "elsewhere");
    folder.write("mod/UNIT/zerg/A.grp", "mod");
    FileTree files;
    must(files.add_folder(folder.path() / "game"));
    must(files.add_folder(folder.path() / "mod"));
    const FileTree index = files.indexed({"unit"});
    EXPECT_EQ(as_text(must(index.read("unit\\zerg\\a.grp")).bytes), "mod");
    EXPECT_EQ(as_text(must(index.read("unit/ZERG/b.grp")).bytes), "only here");
    EXPECT_FALSE(index.contains("other/c.grp"));
}

TEST(FileTree, SaysHowToExtractAStarcraftInstall) {
    const ScratchFolder folder;
    folder.write("remastered/.build.info", "");
    folder.write("classic/STARDAT.MPQ", "");
    folder.write("extracted/.build.info", "");
    folder.write("extracted/arr/units.dat", "");
    FileTree files;
    EXPECT_THAT(refusal_of(files.add_folder(folder.path() / "remastered")),
                testing::ContainsRegex("remastered: .* has not been extracted.*CASC"));
    EXPECT_THAT(refusal_of(files.add_folder(folder.path() / "classic")), testing::HasSubstr("from StarDat.mpq"));
    EXPECT_TRUE(files.add_folder(folder.path() / "extracted"));
}

} // namespace craterline::test
