#include "files/file_tree.hpp"

#include "base/os.hpp"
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

} // namespace craterline::test
