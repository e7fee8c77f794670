#include "files/disk_cache.hpp"

#include <fstream>

#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

namespace fs = std::filesystem;

class DiskCache : public ::testing::Test {
protected:
    static Digest key(int number) { return Digest().with_values(number); }
    static std::string text_at(int number) {
        const std::optional<File> file = disk_cache::read(key(number));
        return file ? std::string(as_text(file->bytes)) : "(none)";
    }
    // The ledger is not among them.
    std::vector<fs::path> entries() const {
        std::vector<fs::path> paths;
        for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
            if (entry.is_regular_file() && entry.path().filename() != "ledger") { paths.push_back(entry.path()); }
        }
        return paths;
    }

    ScratchFolder folder;
    ScopedVariable home{"XDG_CACHE_HOME", folder.path().string()};
};

} // namespace

TEST_F(DiskCache, GivesBackWhatWasWrittenUnderItsKeyAlone) {
    EXPECT_TRUE(disk_cache::write(key(1), bytes_of("one")));
    EXPECT_EQ(text_at(1), "one");
    EXPECT_EQ(text_at(2), "(none)");
    EXPECT_TRUE(entries().at(0).string().starts_with((folder.path() / "craterline").string()));
}

TEST_F(DiskCache, TakesAnEntryWithAnyByteChangedOrCutForMissing) {
    disk_cache::write(key(1), bytes_of("some art"));
    const fs::path path = entries().at(0);
    const std::size_t size = fs::file_size(path);
    for (std::size_t at = 0; at < size; ++at) {
        disk_cache::write(key(1), bytes_of("some art"));
        std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
        const int byte = file.seekg(static_cast<std::streamoff>(at)).get();
        file.seekp(static_cast<std::streamoff>(at)).put(static_cast<char>(byte ^ 4)).flush();
        EXPECT_EQ(text_at(1), "(none)") << at;

        disk_cache::write(key(1), bytes_of("some art"));
        EXPECT_EQ(text_at(1), "some art");
        fs::resize_file(path, at);
        EXPECT_EQ(text_at(1), "(none)") << at;
    }
}

TEST_F(DiskCache, TakesAnEntryUnderAnothersNameForMissing) {
    disk_cache::write(key(1), bytes_of("one"));
    const fs::path first = entries().at(0);
    fs::remove(first);
    disk_cache::write(key(2), bytes_of("two"));
    fs::rename(entries().at(0), first);
    EXPECT_EQ(text_at(1), "(none)");
}

TEST_F(DiskCache, StaysUnderItsCapAndRemovesOnlyItsOwnFiles) {
    const ScopedVariable cap("CRATERLINE_CACHE_MB", "1");
    const fs::path note = folder.write("craterline/art/note.txt", "mine");
    const std::string art(50'000, 'x');
    for (int number = 0; number < 100; ++number) {
        ASSERT_TRUE(disk_cache::write(key(number), bytes_of(art)));
        std::size_t bytes = 0;
        for (const fs::path& path : entries()) { bytes += fs::file_size(path); }
        ASSERT_LE(bytes, 1U << 20);
    }
    EXPECT_GT(entries().size(), 10U);
    EXPECT_EQ(text_at(0), "(none)");
    EXPECT_EQ(disk_cache::trim_to(0).entries, 0U);
    EXPECT_EQ(entries(), std::vector{note});
}

TEST_F(DiskCache, MakesAThingOnceAndWithNoFolderEachTime) {
    int made = 0;
    const auto fetch = [&](int number) {
        const auto make = [&] { return ByteBuffer{static_cast<std::uint8_t>(++made)}; };
        return must(disk_cache::read_or_make(key(number), "a", make)).bytes[0];
    };
    EXPECT_EQ(fetch(1), 1);
    EXPECT_EQ(fetch(1), 1);
    const ScopedVariable blocked("XDG_CACHE_HOME", folder.write("a file", "").string());
    EXPECT_EQ(fetch(2), 2);
    EXPECT_EQ(fetch(2), 3);
}

} // namespace craterline::test
