#include <gmock/gmock.h>

#include "formats/art_support.hpp"
#include "support/rendering.hpp"

// Ground from an extracted install. Every file is laid out here from the formats' descriptions.
namespace craterline::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr int megatile_count = 32, first_fill = 19, edge_count = 37;
constexpr int hd = 4, hd2 = 2;

// The colour of a 565 word, which DXT keeps exactly.
Pixel widened(int word) {
    const auto five = [](int value) { return static_cast<unsigned>(value << 3 | value >> 2); };
    const int middle = word >> 5 & 63;
    return rgba(five(word >> 11), static_cast<unsigned>(middle << 2 | middle >> 4), five(word & 31));
}

// Says its tier, its megatile, and by 4x4 block where in that it lies.
int block_word(int scale, int megatile, int x, int y) {
    return x / 4 << 11 | (megatile + (scale == hd ? 0 : 32)) << 5 | y / 4;
}
int edge_word(int scale, int frame) { return 31 << 11 | frame << 5 | (27 + scale); }

// The SD file's palette has no blue, and the classic one's is full.
Pixel sd_color(int index) { return rgba(index, 255 - index, 0); }
Pixel classic_color(int index) { return rgba(index, 255 - index, 255); }
int sd_index(int megatile, int x, int y) { return (megatile * 7 + x + 32 * y) % 256; }
int cell_index(int cell, int x, int y) { return (cell * 5 + x + 8 * y) % 256; }

// Cell `i` of a megatile is mirrored when (megatile + i) % 3 is 0.
Pixel classic_texel(int megatile, int x, int y, int first_cell = 0) {
    const int i = y / 8 * 4 + x / 8;
    const int column = (megatile + i) % 3 == 0 ? 7 - x % 8 : x % 8;
    return classic_color(cell_index(first_cell + megatile + i, column, y % 8));
}

ArtLayout& add_palette(ArtLayout& file, Pixel (*color)(int)) {
    for (int i = 0; i < 256; ++i) { file.u8({i, 255 - i, static_cast<int>(blue_of(color(i))), 0}); }
    return file;
}

template <class Word>
ByteBuffer dds_sheet(int scale, int count, Size size, Word word) {
    ArtLayout file;
    file.u32({0}).u16({count}).u8({scale, 0x10});
    const int bytes = size.width * size.height / 2;
    for (int frame = 0; frame < count; ++frame) {
        file.u32({0})
            .u16({size.width, size.height})
            .u32({128 + bytes})
            .dds_header(size.width, size.height, "DXT1", bytes);
        for (int y = 0; y < size.height; y += 4) {
            for (int x = 0; x < size.width; x += 4) { file.u16({word(frame, x, y), 0, 0, 0}); }
        }
    }
    return file.bytes;
}

ByteBuffer dds_ground(int scale, int count = megatile_count) {
    return dds_sheet(scale, count, {32 * scale, 32 * scale},
                     [&](int frame, int x, int y) { return block_word(scale, frame, x, y); });
}
// 8x4 map pixels each.
ByteBuffer dds_edges(int scale) {
    return dds_sheet(scale, edge_count, {8 * scale, 4 * scale},
                     [&](int frame, int, int) { return edge_word(scale, frame); });
}

ByteBuffer sd_ground() {
    ArtLayout file;
    add_palette(file.u32({0}).u16({megatile_count}).u8({0x11, 0x10}).u16({32, 32}), sd_color);
    for (int i = 0; i < megatile_count * 1024; ++i) { file.u8({sd_index(i / 1024, i % 32, i / 32 % 32)}); }
    return file.bytes;
}

ByteBuffer tile_table(bool extended, int count = megatile_count, int first_cell = 0) {
    ArtLayout file;
    for (int i = 0; i < count * 16; ++i) {
        const int sum = i / 16 + i % 16;
        const int entry = (first_cell + sum) << 1 | (sum % 3 == 0 ? 1 : 0);
        extended ? file.u32({entry}) : file.u16({entry});
    }
    return file.bytes;
}

ByteBuffer cells(int count = megatile_count + 16) {
    ByteBuffer file(std::size_t{64} * count);
    for (int i = 0; i < count * 64; ++i) { file[i] = cell_index(i / 64, i % 8, i / 8 % 8); }
    return file;
}

// Frame n is at (n % 8, 20): two rows that skip 1 texel and repeat index n + 1 three times.
ByteBuffer classic_edges() {
    ArtLayout file;
    file.u16({edge_count, 32, 32});
    for (int frame = 0; frame < edge_count; ++frame) {
        file.u8({frame % 8, 20, 4, 2}).u32({6 + 8 * edge_count + 7 * frame});
    }
    for (int frame = 0; frame < edge_count; ++frame) { file.u16({4, 4}).u8({0x81, 0x43, frame + 1}); }
    return file.bytes;
}

// Group 1 is creep, and group 2 lists megatiles 1 to 16.
ByteBuffer cv5(bool has_creep = true) {
    ArtLayout file;
    file.zeros_to(52 + 20);
    for (int i = 0; i < 13 && has_creep; ++i) { file.u16({first_fill + i}); }
    file.zeros_to(104 + 20);
    for (int i = 0; i < 16; ++i) { file.u16({1 + i}); }
    return file.bytes;
}

int megatile_at(int x, int y) { return 1 + (x * 7 + y * 3) % 16; }

class InstallGround : public Rendering {
protected:
    InstallGround() { folder.write("TILESET/Jungle.CV5", cv5()); }

    static Terrain jungle() {
        Terrain terrain = flat_terrain({16, 16});
        terrain.mood = Mood::jungle;
        terrain.tile_ids = TileGrid<std::uint16_t>(terrain.tiles());
        for_each_point(terrain.tile_ids.bounds(),
                       [&](TilePoint at) { terrain.tile_ids[at] = 31 + megatile_at(at.x, at.y); });
        return terrain;
    }

    void write_classic() const {
        ArtLayout palette;
        folder.write("tileset/JUNGLE.VX4", tile_table(false));
        folder.write("TileSet/jungle.Vr4", cells());
        folder.write("tileset/jungle.WPE", add_palette(palette, classic_color).bytes);
    }

    GroundArt ground_of(const std::shared_ptr<const Terrain>& terrain, const FileTree& files) {
        return must(GroundArt::open(terrain, ArtSet(files, warn()).tile_art(*terrain), files, true));
    }
    GroundArt open() { return ground_of(std::make_shared<Terrain>(jungle()), data()); }

    // `texel` gives the colour at a place in a megatile that is drawn at `zoom`.
    template <class Texel>
    ::testing::AssertionResult shows(int zoom, Texel texel) {
        Renderer fresh(data(), {.threads = 1}, [](const Error&) {}); // it would say what else an install lacks
        const int side = 32 * zoom;
        const Size size{5 * side, 2 * side};
        return same_pixels(draw_with(fresh, game.seen(), corner_view(zoom, size)), painted(size, [&](int x, int y) {
                               return texel(megatile_at(x / side, y / side), x % side, y % side);
                           }));
    }
    ::testing::AssertionResult shows_dds(int scale) {
        return shows(scale, [&](int megatile, int x, int y) { return widened(block_word(scale, megatile, x, y)); });
    }
    ::testing::AssertionResult shows_sd() {
        return shows(1, [](int megatile, int x, int y) { return sd_color(sd_index(megatile, x, y)); });
    }
    ::testing::AssertionResult shows_classic(int first_cell = 0) {
        return shows(1, [&](int megatile, int x, int y) { return classic_texel(megatile, x, y, first_cell); });
    }

    // Where in a tile an edge frame puts its colour.
    static ScreenRect edge_area(const GroundArt& art, int frame, int zoom, Pixel color) {
        Image tile({32 * zoom, 32 * zoom});
        art.paint({}, tile.view(), {}, frame + 1);
        return area_of(tile, color);
    }

    TestGame game{jungle()};
};

} // namespace

TEST_F(InstallGround, IsTheBestTierThatIsThereInAnyLetterCase) {
    write_classic();
    EXPECT_TRUE(shows_classic());
    folder.write("sd/tileset/JUNGLE.dds.vr4", sd_ground());
    EXPECT_TRUE(shows_sd());
    folder.write("hd2/TileSet/jungle.DDS.VR4", dds_ground(hd2));
    EXPECT_TRUE(shows_dds(hd2));
    folder.write("TileSet/jungle.dds.vr4", dds_ground(hd));
    EXPECT_TRUE(shows_dds(hd));
    open();
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(InstallGround, PrefersTheExtendedTableWhoseCellsPass16Bits) {
    write_classic();
    folder.write("TileSet/jungle.vx4ex", tile_table(true, megatile_count, 40'001));
    folder.write("TileSet/jungle.Vr4", cells(40'050));
    EXPECT_TRUE(shows_classic(40'001));
}

TEST_F(InstallGround, PassesOverEachDamagedFileWithAWarning) {
    const auto cut = [](ByteBuffer bytes) {
        bytes.resize(bytes.size() - 9);
        return bytes;
    };
    write_classic();
    folder.write("TileSet/jungle.dds.vr4", cut(dds_ground(hd)));
    folder.write("HD2/TileSet/jungle.dds.vr4", "");
    folder.write("SD/TileSet/jungle.dds.vr4", cut(sd_ground()));
    folder.write("TileSet/jungle.vx4ex", tile_table(true, megatile_count, 2));
    open();
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("frame 31 needs"), HasSubstr("the next best ground")),
                                      HasSubstr("HD2/"), HasSubstr("SD/"), HasSubstr("megatile 31 uses cell 48")));
    EXPECT_TRUE(shows_classic());

    folder.write("tileset/jungle.WPE", "short");
    warnings.clear();
    EXPECT_FALSE(open().shares_creep()) << "it is painted";
    EXPECT_EQ(warnings.size(), 4) << "both tables need the palette, which is named once";
}

TEST_F(InstallGround, TakesMegatilesThatATierLacksFromTheNext) {
    folder.write("SD/TileSet/jungle.dds.vr4", dds_sheet(1, 9, {32, 32}, [](int, int, int) { return 0x07E0; }));
    open();
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("lacks 21 of the megatiles in use, from 9 on")));
    EXPECT_TRUE(shows(1, [](int megatile, int, int) { return megatile < 9 ? green : black; }));
    write_classic();
    EXPECT_TRUE(
        shows(1, [](int megatile, int x, int y) { return megatile < 9 ? green : classic_texel(megatile, x, y); }));
}

TEST_F(InstallGround, IsPaintedInSilenceWhenAFileIsAbsentAndWithAWarningWhenTheTableIsDamaged) {
    EXPECT_FALSE(open().shares_creep());
    for (const char* file : {"TileSet/jungle.Vr4", "tileset/jungle.WPE", "TILESET/Jungle.CV5"}) {
        write_classic();
        std::filesystem::remove(folder.path() / file);
        EXPECT_FALSE(open().shares_creep()) << file;
    }
    EXPECT_THAT(warnings, ElementsAre());
    folder.write("TILESET/Jungle.CV5", "short");
    EXPECT_FALSE(open().shares_creep());
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("Jungle.CV5"), HasSubstr("painted instead"))));
}

TEST_F(InstallGround, TakesAPaletteFromAModLaidOverIt) {
    write_classic();
    const ScratchFolder mod;
    ArtLayout palette;
    mod.write("tileset/jungle.wpe", add_palette(palette, sd_color).bytes);
    FileTree files = data();
    must(files.add_folder(mod.path()));
    Renderer modded(files, {.threads = 1}, warn());
    EXPECT_EQ(draw_with(modded, game.seen(), corner_view()).at(3, 5), classic_texel(1, 3, 5) & 0xFFFFFF00);
}

TEST_F(InstallGround, HasClassicCreepWithEdgesAtTheirOwnOffsets) {
    write_classic();
    folder.write("tileset/Jungle.GRP", classic_edges());
    game.report({.creep = {{{3, 3}, 1}}});
    const Image picture = draw(game.seen());
    const auto tile = [&](int x, int y) { return part_of(picture, ScreenRect::at({32 * x, 32 * y}, {32, 32})); };
    int fills_like_it = 0;
    for (int fill = first_fill; fill < first_fill + 13; ++fill) {
        fills_like_it +=
            tile(3, 3) == painted({32, 32}, [&](int x, int y) { return classic_texel(fill, x, y); }) ? 1 : 0;
    }
    EXPECT_EQ(fills_like_it, 1);
    // By the table: creep to the north is frame 0, to the south 6, to the west 4 and to the east 15.
    for (const auto& [at, number] : {std::pair{TilePoint{3, 4}, 0}, {{3, 2}, 6}, {{4, 3}, 4}, {{2, 3}, 15}}) {
        Image expected = painted(
            {32, 32}, [megatile = megatile_at(at.x, at.y)](int x, int y) { return classic_texel(megatile, x, y); });
        fill_pixels(expected.view().part(TexelRect::at({number % 8 + 1, 20}, {3, 2})), classic_color(number + 1));
        EXPECT_TRUE(same_pixels(tile(at.x, at.y), expected)) << "frame " << number;
    }
}

TEST_F(InstallGround, TakesEdgesFromTheNextTierAndPlacesThemWithOrWithoutOffsets) {
    folder.write("TileSet/jungle.dds.vr4", dds_ground(hd));
    folder.write("TileSet/jungle.dds.grp", "damaged");
    folder.write("HD2/TileSet/jungle.dds.grp", dds_edges(hd2));
    folder.write("TileSet/jungle.grp", classic_edges());
    EXPECT_EQ(edge_area(open(), 6, 2, widened(edge_word(hd2, 6))), ScreenRect::at({12, 40}, {16, 8}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("the next best edges")));

    folder.write("TileSet/jungle.dds.grp", dds_edges(hd));
    folder.write("TileSet/jungle.grp", "damaged");
    warnings.clear();
    const GroundArt art = open();
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("placed without it")));
    EXPECT_EQ(edge_area(art, 6, 4, widened(edge_word(hd, 6))), ScreenRect::at({48, 112}, {32, 16}));
    EXPECT_EQ(edge_area(art, 4, 4, widened(edge_word(hd, 4))), ScreenRect::at({0, 56}, {32, 16}));
    EXPECT_EQ(edge_area(art, 36, 4, widened(edge_word(hd, 36))), ScreenRect::at({48, 56}, {32, 16}));
}

TEST_F(InstallGround, KeepsTheBuiltInCreepWhereTheTableHasNone) {
    Image built_in({32, 32});
    open().paint_creep(3, built_in.view());
    write_classic();
    folder.write("TILESET/Jungle.CV5", cv5(false));
    folder.write("tileset/jungle.grp", "never read");
    Image fill({32, 32});
    open().paint_creep(3, fill.view());
    EXPECT_TRUE(same_pixels(fill, built_in));
    EXPECT_TRUE(shows_classic());
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(InstallGround, OfClassicFilesShowsOnTheMinimapAndFromTheGround) {
    write_classic();
    unsigned reds = 0;
    for (int i = 0; i < 1024; ++i) { reds += red_of(classic_texel(megatile_at(9, 4), i % 32, i / 32)); }
    EXPECT_TRUE(near_color(minimap(game.seen(), {16, 16}).at(9, 4), classic_color(reds / 1024), 2));

    Image picture({200, 120});
    must(renderer().draw(game.seen(), Eye{.at = {256, 400}, .lift = 30, .size = picture.size()}, picture.view()));
    const Pixel underfoot = picture.at(100, 118);
    EXPECT_NEAR(red_of(underfoot) + green_of(underfoot), blue_of(underfoot), 8) << "as in every classic colour";
    EXPECT_GT(blue_of(underfoot), 180);
}

TEST_F(InstallGround, FollowsTheRealTableOfEachTileset) {
    SKIP_WITHOUT_CORPUS();
    constexpr int most_megatiles = 9'130;
    const ByteBuffer table = tile_table(true, most_megatiles);
    const ByteBuffer all_cells = cells(most_megatiles + 16);
    for (std::size_t mood = 1; mood < mood_names.size(); ++mood) {
        const std::string stem = "TileSet/" + std::string(mood_names[mood]);
        const File groups = corpus_file("starcraft/tables/" + stem + ".cv5");
        const auto megatile_of = [&](std::size_t id) {
            const std::size_t at = id / 16 * 52 + 20 + id % 16 * 2;
            return at < groups.bytes.size() ? groups.bytes[at] + 256 * groups.bytes[at + 1] : 0;
        };
        const auto terrain = std::make_shared<Terrain>(jungle());
        terrain->mood = static_cast<Mood>(mood);
        for (std::size_t i = 0; i < 256; ++i) { terrain->tile_ids.values()[i] = i * 128 + i % 5; }
        FileTree files = built_in_data();
        must(files.add_folder(corpus_path("starcraft/tables")));
        EXPECT_FALSE(ground_of(terrain, files).shares_creep());

        const ScratchFolder install;
        ArtLayout palette;
        install.write(stem + ".vx4ex", table);
        install.write(stem + ".vr4", all_cells);
        install.write(stem + ".wpe", add_palette(palette, classic_color).bytes);
        must(files.add_folder(install.path()));
        const GroundArt art = ground_of(terrain, files);
        Image tile({32, 32});
        for_each_point(terrain->tile_ids.bounds(), [&](TilePoint at) {
            art.paint(at, tile.view());
            EXPECT_EQ(tile.at(9, 30), classic_texel(megatile_of(terrain->tile_ids[at]), 9, 30)) << stem << " " << at;
        });
        art.paint_creep(12, tile.view());
        EXPECT_EQ(tile.at(9, 30) == classic_texel(megatile_of(16 + 12), 9, 30), mood_names[mood] != "install") << stem;
    }
    EXPECT_THAT(warnings, ElementsAre());
}

} // namespace craterline::test
