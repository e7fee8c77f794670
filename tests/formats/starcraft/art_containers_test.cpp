#include <gmock/gmock.h>

#include "formats/art_support.hpp"
#include "formats/starcraft/art/anim.hpp"
#include "formats/starcraft/art/dds_grp.hpp"
#include "formats/starcraft/art/grp.hpp"
#include "support/results.hpp"

namespace craterline {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;

std::vector<NewAnimFrame> varied_frames() {
    std::vector<NewAnimFrame> frames;
    for (int i = 0; i < 12; ++i) {
        const Size size{1 + i * 7 % 13, 1 + i * 5 % 11};
        frames.push_back({{i - 6, 3 * i},
                          speckled(size, i),
                          i % 2 == 0 ? speckled(size, i + 50) : Image{},
                          i % 3 == 0 ? speckled(size, i + 90) : Image{}});
    }
    return frames;
}

ByteBuffer small_anim() { return must(write_anim(std::vector<NewAnimFrame>{{{-3, 5}, Image({3, 2}, 0)}}, {9, 7}, 2)); }

ByteBuffer small_dds_grp() {
    return write_dds_grp(std::vector{speckled({5, 3}, 1), Image{}, speckled({4, 8}, 2)}, DxtFormat::dxt1, 2);
}

ByteBuffer paletted_vr4() {
    ArtLayout file;
    file.u32({0x40C + 4}).u16({2, 0x1011, 2, 1}).u8({1, 2, 3, 0, 40, 50, 60, 0}).zeros_to(0x408).u8({7, 8, 9, 0});
    return file.u8({0, 1, 255, 0}).bytes;
}

// A 6x2 frame at (1, 2) in a 10x9 box.
ByteBuffer small_grp() {
    return ArtLayout().u16({1, 10, 9}).u8({1, 2, 6, 2}).u32({14}).u16({4, 10}).u8({0x81, 0x43, 7, 2, 8, 9, 0x86}).bytes;
}

PaletteIndices indices_of(Size size, const ByteBuffer& values) {
    PaletteIndices indices(size);
    std::ranges::copy(values, indices.values().begin());
    return indices;
}

TEST(Anim, IsWrittenAsTheFormatLaysItOut) {
    ArtLayout expected;
    expected.text("ANIM").u8({2, 2}).u16({0, 7, 1});
    for (const char* name : {"diffuse", "bright", "teamcolor", "emissive", "normal", "specular", "ao_depth"}) {
        const std::size_t next = expected.bytes.size() + 32;
        expected.text(name).zeros_to(next);
    }
    expected.zeros_to(0x14C).u16({1, 0xFFFF, 9, 7}).u32({428});
    expected.u32({444, 144}).u16({4, 4}).zeros_to(428);
    expected.u16({0, 0, -3, 5, 6, 4}).u32({1});
    expected.dds_header(4, 4, "DXT5", 16).zeros_to(444 + 144);
    EXPECT_THAT(small_anim(), ElementsAreArray(expected.bytes));
}

TEST(Anim, KeepsEveryLayerOfEveryFrameAtBothScales) {
    const std::vector<NewAnimFrame> frames = varied_frames();
    for (const int scale : {4, 2}) {
        const File file = File::holding("a.anim", must(write_anim(frames, {41, 50}, scale)));
        const Anim anim = must(parse_anim(file));
        EXPECT_EQ(anim.scale, scale);
        EXPECT_EQ(anim.box, (Size{41, 50}));
        ASSERT_EQ(anim.frames.size(), frames.size());
        ASSERT_EQ(anim.layers.size(), 3U);
        for (std::size_t i = 0; i < frames.size(); ++i) {
            const Size size = frames[i].diffuse.size();
            const auto [atlas, in_box] = anim.frames[i];
            const auto or_black = [&](const Image& image) { return image.empty() ? Image(size, opaque(0)) : image; };
            EXPECT_EQ(in_box, TexelRect::at(frames[i].offset, {size.width * 4 / scale, size.height * 4 / scale}));
            EXPECT_EQ(atlas.left % 4 + atlas.top % 4, 0);
            EXPECT_EQ(anim.layer("diffuse")->decode(atlas), frames[i].diffuse) << i;
            EXPECT_EQ(anim.layer("teamcolor")->decode(atlas), or_black(frames[i].teamcolor)) << i;
            EXPECT_EQ(anim.layer("emissive")->decode(atlas), or_black(frames[i].emissive)) << i;
        }
    }
}

TEST(Anim, SharesOnlyEqualFramesAndLeavesOutUnusedLayers) {
    const Image white({4, 8}, 0xFFFFFFFF);
    const Image mask({4, 8}, rgba(255, 0, 0, 0));
    const std::vector<NewAnimFrame> frames{
        {{0, 0}, white}, {}, {{5, 5}, white}, {{}, white, mask}, {{}, Image({8, 4}, 0xFFFFFFFF)}};
    const File file = File::holding("a.anim", must(write_anim(frames, {8, 8})));
    const Anim anim = must(parse_anim(file));
    EXPECT_TRUE(anim.frames[1].atlas.empty());
    EXPECT_EQ(anim.frames[2].atlas, anim.frames[0].atlas);
    EXPECT_EQ(anim.frames[2].in_box, (TexelRect{5, 5, 9, 13}));
    EXPECT_FALSE(anim.frames[3].atlas.overlaps(anim.frames[0].atlas));
    EXPECT_FALSE(anim.frames[4].atlas.overlaps(anim.frames[0].atlas));
    EXPECT_EQ(anim.layer("teamcolor")->decode(anim.frames[3].atlas), white);
    EXPECT_EQ(anim.layer("emissive"), nullptr);

    const File blank = File::holding("b.anim", must(write_anim(std::vector<NewAnimFrame>(2), {8, 8})));
    EXPECT_EQ(must(parse_anim(blank)).frames.size(), 2U);
}

TEST(Anim, RoundsAnHd2FramesCornerDownAndItsSizeUp) {
    const ByteBuffer bytes = patched(patched(small_anim(), 428, {3, 0, 1, 0}), 436, {5, 0, 3, 0});
    const AnimFrame frame = must(parse_anim({"a.anim", bytes})).frames[0];
    EXPECT_EQ(frame.atlas, TexelRect::at({1, 0}, {3, 2}));
    EXPECT_EQ(frame.in_box, TexelRect::at({-3, 5}, {5, 3}));
}

TEST(Anim, SaysWhatIsWrongAndWhere) {
    const auto refusal = [](std::size_t at, std::initializer_list<std::uint8_t> with) {
        return refusal_of(parse_anim(File::holding("a.anim", patched(small_anim(), at, with))));
    };
    EXPECT_EQ(refusal(0, {'X'}), "a.anim: byte 0: not an .anim file");
    EXPECT_THAT(refusal(4, {1, 1}), HasSubstr("byte 5: an SD .anim with many images, such as mainSD.anim"));
    EXPECT_THAT(refusal(4, {3}), HasSubstr("byte 4: the scale is 3"));
    EXPECT_THAT(refusal(8, {11}), HasSubstr("byte 8: 11 layers"));
    EXPECT_THAT(refusal(0x14E, {7, 0}), HasSubstr("byte 334: holds no art, only a reference to image 7"));
    EXPECT_THAT(refusal(0x14C, {99}), HasSubstr("byte 428: the frame table needs 1584 bytes, 160 left"));
    EXPECT_THAT(refusal(0x15C, {145}), HasSubstr("byte 444: layer \"diffuse\" needs 145 bytes, 144 left"));
    EXPECT_THAT(refusal(436, {1, 16}), HasSubstr("byte 436: frame 0 is 4097x4"));
    EXPECT_THAT(refusal(444, {0}), HasSubstr("byte 444: not a DDS texture"));
}

TEST(Anim, IsNotWrittenFromWhatTheFormatCannotHold) {
    const auto refusal = [](const NewAnimFrame& frame, Size box = {8, 8}, int scale = 4) {
        return refusal_of(write_anim({&frame, 1}, box, scale));
    };
    EXPECT_THAT(refusal({{}, Image({4, 4}), Image({4, 5})}), HasSubstr("the layers of frame 0 differ in size"));
    EXPECT_THAT(refusal({{40000, 0}}), HasSubstr("frame 0 lies too far"));
    EXPECT_THAT(refusal({{}, Image({2049, 1})}, {8, 8}, 2), HasSubstr("the limit is 2048"));
    EXPECT_THAT(refusal({}, {70000, 8}), HasSubstr("70000x8"));
    EXPECT_THAT(refusal({}, {8, 8}, 1), HasSubstr("the scale is 1"));
}

TEST(DdsGrp, IsWrittenAsTheFormatLaysItOut) {
    ArtLayout expected;
    expected.u32({8 + 12 + 144 + 12}).u16({2, 0x1004});
    expected.u32({0}).u16({3, 2}).u32({144}).dds_header(4, 4, "DXT5", 16).zeros_to(8 + 12 + 144 + 12);
    EXPECT_THAT(write_dds_grp(std::vector{Image({3, 2}), Image{}}, DxtFormat::dxt5), ElementsAreArray(expected.bytes));
}

TEST(DdsGrp, CropsThePaddingAndAllowsEmptyFrames) {
    const ByteBuffer bytes = small_dds_grp();
    const DdsGrp group = must(parse_dds_grp({"a.dds.grp", bytes}));
    EXPECT_EQ(group.scale, 2);
    ASSERT_EQ(group.frame_count(), 3U);
    EXPECT_EQ(group.decode(0), speckled({5, 3}, 1));
    EXPECT_EQ(group.frame_size(1), Size{});
    EXPECT_TRUE(group.decode(1).empty());
    EXPECT_EQ(group.decode(2), speckled({4, 8}, 2));
}

TEST(DdsGrp, ReadsThePalettedFormWithIndexZeroOpaque) {
    const ByteBuffer bytes = paletted_vr4();
    const DdsGrp group = must(parse_dds_grp({"a.dds.vr4", bytes}));
    EXPECT_EQ(group.scale, 1);
    ASSERT_EQ(group.frame_count(), 2U);
    EXPECT_EQ(group.decode(0), painted({2, 1}, [](int x, int) { return x == 0 ? rgba(1, 2, 3) : rgba(40, 50, 60); }));
    EXPECT_EQ(group.decode(1), painted({2, 1}, [](int x, int) { return x == 0 ? rgba(7, 8, 9) : rgba(1, 2, 3); }));
}

TEST(DdsGrp, SaysWhatIsWrongAndWhere) {
    const auto refusal = [](const ByteBuffer& bytes) { return refusal_of(parse_dds_grp({"a", bytes})); };
    EXPECT_EQ(refusal(small_grp()), "a: byte 6: not a .dds.grp or .dds.vr4 file: its format word is 0x0201");
    EXPECT_EQ(refusal(patched(small_dds_grp(), 17, {32})), "a: byte 20: frame 0 needs 8336 bytes, 312 left");
    EXPECT_EQ(refusal(patched(small_dds_grp(), 20, {0})), "a: byte 20: not a DDS texture");
    EXPECT_THAT(refusal(patched(small_dds_grp(), 13, {16})), HasSubstr("byte 12: the header of frame 0 gives 4101x3"));
    EXPECT_EQ(refusal(patched(paletted_vr4(), 4, {3})), "a: byte 1036: the data of 3 frames needs 6 bytes, 4 left");
}

TEST(Grp, ReadsAndWritesSkipsRepeatsAndCopies) {
    const ByteBuffer bytes = small_grp();
    const PaletteIndices indices = indices_of({6, 2}, {0, 7, 7, 7, 8, 9});
    const Grp grp = must(parse_grp({"a.grp", bytes}));
    EXPECT_EQ(grp.box, (Size{10, 9}));
    EXPECT_EQ(grp.frames.at(0).offset, (TexelPoint{1, 2}));
    EXPECT_EQ(grp.decode(0), indices);
    EXPECT_THAT(must(write_grp(std::vector<NewGrpFrame>{{{1, 2}, indices}}, {10, 9})), ElementsAreArray(bytes));
}

TEST(Grp, KeepsRunsOfEveryLength) {
    PaletteIndices indices({255, 255});
    for_each_point(indices.bounds(),
                   [&](TexelPoint p) { indices[p] = hash_position(p.x / (p.y + 1), p.y) % (p.y < 2 ? 256 : 3); });
    const ByteBuffer bytes = must(write_grp(std::vector<NewGrpFrame>{{}, {{255, 0}, indices}}, {255, 255}));
    const Grp grp = must(parse_grp({"a.grp", bytes}));
    EXPECT_TRUE(grp.decode(0).empty());
    EXPECT_EQ(grp.decode(1), indices);
}

TEST(Grp, ReadsWideFramesAndPlainBytes) {
    const ByteBuffer wide =
        ArtLayout().u16({1, 300, 1}).u8({0, 0, 2, 1}).u16({14, 0x8000, 2}).u8({0xFF, 0xFF, 0x45, 9}).bytes;
    const PaletteIndices row = must(parse_grp({"a.grp", wide})).decode(0);
    EXPECT_EQ(row.size(), (Size{258, 1}));
    EXPECT_THAT(ByteBuffer(row.values().end() - 5, row.values().end()), ElementsAre(0, 9, 9, 9, 9));

    const ByteBuffer plain = ArtLayout().u16({1, 2, 2}).u8({0, 0, 2, 2}).u32({14}).u8({10, 20, 30, 40}).bytes;
    EXPECT_EQ(must(parse_grp({"a.grp", plain})).decode(0), indices_of({2, 2}, {10, 20, 30, 40}));
}

TEST(Grp, SaysWhatIsWrongAndWhere) {
    const auto refusal = [](const ByteBuffer& bytes) { return refusal_of(parse_grp({"a", bytes})); };
    EXPECT_EQ(refusal(ByteBuffer(6)), "a: byte 0: not a GRP file: it has no frames");
    EXPECT_EQ(refusal(patched(small_grp(), 10, {99})), "a: byte 25: the file ends before frame 0, at byte 99");
    EXPECT_EQ(refusal(patched(small_grp(), 18, {0x80})), "a: byte 18: row 0 of frame 0 has a run of no length");
    EXPECT_EQ(refusal(patched(small_grp(), 24, {0x85})), "a: byte 25: row 1 of frame 0 runs past the end of the file");

    ArtLayout huge;
    huge.u16({2000, 255, 255});
    for (int i = 0; i < 2000; ++i) { huge.u8({0, 0, 255, 255}).u32({0}); }
    EXPECT_THAT(refusal(huge.bytes), HasSubstr("the frames pass the limit"));
    EXPECT_THAT(refusal_of(write_grp(std::vector<NewGrpFrame>{{{-1, 0}}}, {8, 8})), HasSubstr("from 0 to 255"));
}

// Every cut is refused by name. A file with a few bytes changed is refused by name, or else decodes in full.
template <class Parse, class Decode>
void expect_survives_damage(const ByteBuffer& good, Parse parse, Decode decode) {
    for (std::size_t length = 0; length < good.size(); ++length) {
        const ByteBuffer cut(good.data(), good.data() + length);
        ASSERT_THAT(refusal_of(parse(File{"bad", cut})), testing::StartsWith("bad: byte ")) << length;
    }
    int accepted = 0;
    for (int round = 0; round < 1500; ++round) {
        ByteBuffer bytes = good;
        for (int i = 0; i <= round % 4; ++i) {
            bytes[hash_position(round, i) % bytes.size()] = hash_position(round, i, 1);
        }
        if (const auto parsed = parse(File{"bad", bytes})) {
            decode(*parsed);
            ++accepted;
        } else {
            ASSERT_EQ(parsed.error().file, "bad");
            ASSERT_LE(parsed.error().position, bytes.size());
        }
    }
    EXPECT_GT(accepted, 0);
    EXPECT_LT(accepted, 1500);
}

TEST(ArtContainers, SurviveDamage) {
    expect_survives_damage(must(write_anim(varied_frames(), {41, 50})), parse_anim, [](const Anim& anim) {
        for (const AnimFrame& frame : anim.frames) {
            if (frame.atlas.empty()) { continue; }
            for (const AnimLayer& layer : anim.layers) {
                ASSERT_EQ(layer.decode(frame.atlas).size(), frame.atlas.size());
            }
        }
    });
    for (const ByteBuffer& good : {small_dds_grp(), paletted_vr4()}) {
        expect_survives_damage(good, parse_dds_grp, [](const DdsGrp& group) {
            for (std::size_t i = 0; i < group.frame_count(); ++i) {
                ASSERT_EQ(group.decode(i).size(), group.frame_size(i));
            }
        });
    }
    expect_survives_damage(small_grp(), parse_grp, [](const Grp& grp) {
        for (std::size_t i = 0; i < grp.frames.size(); ++i) { ASSERT_EQ(grp.decode(i).size(), grp.frames[i].size); }
    });
}

} // namespace
} // namespace craterline
