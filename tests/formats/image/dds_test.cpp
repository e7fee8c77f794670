#include "formats/image/dds.hpp"

#include <gmock/gmock.h>

#include "formats/art_support.hpp"
#include "support/property.hpp"
#include "support/results.hpp"

namespace craterline {
namespace {

using namespace test;
using testing::Each;
using testing::ElementsAre;
using testing::ElementsAreArray;

constexpr int red_565 = 0xF800;
constexpr int blue_565 = 0x001F;

DxtTexels decoded(DxtFormat format, Bytes block) {
    DxtTexels texels{};
    decode_dxt_block(format, block.data(), texels.data(), 4);
    return texels;
}

DxtTexels round_trip(DxtFormat format, const DxtTexels& texels) {
    std::array<std::uint8_t, 16> block{};
    encode_dxt_block(format, texels, block.data());
    return decoded(format, block);
}

DxtTexels alphas_of(DxtTexels texels) {
    std::ranges::transform(texels, texels.begin(), alpha_of);
    return texels;
}

int color_distance(Pixel a, Pixel b) {
    const auto apart = [&](auto channel) { return std::abs(static_cast<int>(channel(a) - channel(b))); };
    return std::max({apart(red_of), apart(green_of), apart(blue_of)});
}

TEST(Dxt1, HasFourColorsWhenTheFirstIsGreater) {
    const Pixel a = 0xFFFF0000;
    const Pixel b = 0xFF0000FF;
    const Pixel c = 0xFFAA0055;
    const Pixel d = 0xFF5500AA;
    EXPECT_THAT(decoded(DxtFormat::dxt1, ArtLayout().u16({red_565, blue_565}).u8({0xE4, 0x1B, 0x00, 0xFF}).bytes),
                ElementsAre(a, b, c, d, d, c, b, a, a, a, a, a, d, d, d, d));
}

TEST(Dxt1, OtherwiseHasTheMeanAndTransparentBlack) {
    const DxtTexels texels = decoded(DxtFormat::dxt1, ArtLayout().u16({0x0000, 0x8410}).u32({0xE4}).bytes);
    EXPECT_THAT(std::vector(texels.begin(), texels.begin() + 4), ElementsAre(0xFF000000, 0xFF848284, 0xFF424142, 0));
    EXPECT_THAT(decoded(DxtFormat::dxt1, ArtLayout().u16({red_565, red_565}).u32({-1}).bytes), Each(0));
}

TEST(Dxt3, HasFourBitsOfAlphaAndAlwaysFourColors) {
    const DxtTexels texels = decoded(
        DxtFormat::dxt3, ArtLayout().u16({0x3210, 0x7654, 0xBA98, 0xFEDC}).u16({blue_565, red_565}).u32({-1}).bytes);
    for (unsigned i = 0; i < 16; ++i) { EXPECT_EQ(texels[i], rgba(170, 0, 85, 17 * i)) << i; }
}

TEST(Dxt5, InterpolatesAlphaInBothModesAndAlwaysHasFourColors) {
    const auto block = [](int first, int last) { // indices 0 to 7, then 7 to 0
        return ArtLayout()
            .u8({first, last, 0x88, 0xC6, 0xFA, 0x77, 0x39, 0x05})
            .u16({blue_565, red_565})
            .u32({-1})
            .bytes;
    };
    EXPECT_THAT(alphas_of(decoded(DxtFormat::dxt5, block(210, 70))),
                ElementsAre(210, 70, 190, 170, 150, 130, 110, 90, 90, 110, 130, 150, 170, 190, 70, 210));
    EXPECT_THAT(alphas_of(decoded(DxtFormat::dxt5, block(50, 200))),
                ElementsAre(50, 200, 80, 110, 140, 170, 0, 255, 255, 0, 170, 140, 110, 80, 200, 50));
    EXPECT_EQ(decoded(DxtFormat::dxt5, block(210, 70))[0], rgba(170, 0, 85, 210));
}

TEST(DxtEncoder, IgnoresTheColorsOfTransparentTexels) {
    DxtTexels texels{};
    for (std::size_t i = 0; i < 16; ++i) {
        texels[i] = std::array<Pixel, 3>{0xFFFF0000, 0x0000FF00, 0xFF0000FF}[i % 3];
    }
    for (const DxtFormat format : {DxtFormat::dxt1, DxtFormat::dxt3, DxtFormat::dxt5}) {
        const DxtTexels back = round_trip(format, texels);
        for (std::size_t i = 0; i < 16; ++i) { EXPECT_EQ(premultiply(back[i]), premultiply(texels[i])) << i; }
        EXPECT_THAT(alphas_of(round_trip(format, {})), Each(0));
    }
}

TEST(DxtEncoder, KeepsARampAndAnyAlphaWithinEachFormatsStep) {
    check_property([](std::uint32_t seed) {
        const Pixel from = scramble(seed) & 0x7F7F7F;
        DxtTexels texels{};
        for (int i = 0; i < 16; ++i) { texels[i] = (from + i * 0x020202) | hash_position(i, 0, seed) << 24; }
        for (const auto& [format, step] :
             {std::pair{DxtFormat::dxt1, 127}, {DxtFormat::dxt3, 8}, {DxtFormat::dxt5, 20}}) {
            const DxtTexels back = round_trip(format, texels);
            for (int i = 0; i < 16; ++i) {
                RC_ASSERT(std::abs(static_cast<int>(alpha_of(back[i]) - alpha_of(texels[i]))) <= step);
                RC_ASSERT(alpha_of(back[i]) == 0U || color_distance(back[i], texels[i]) <= 16);
            }
        }
    });
}

TEST(Dds, IsWrittenWithTheStandardHeaderAndPadded) {
    const ByteBuffer file = write_dds(Image({5, 3}, 0).view(), DxtFormat::dxt1);
    EXPECT_THAT(file, ElementsAreArray(ArtLayout().dds_header(8, 4, "DXT1", 16).u32({0, -1, 0, -1}).bytes));
    EXPECT_THAT(write_dds(Image({4, 4}, 0).view(), DxtFormat::dxt3),
                ElementsAreArray(ArtLayout().dds_header(4, 4, "DXT3", 16).zeros_to(144).bytes));
}

TEST(Dds, DecodesAnyPartAndNothingOutside) {
    const Image image = speckled({20, 12}, 1);
    for (const DxtFormat format : {DxtFormat::dxt1, DxtFormat::dxt3, DxtFormat::dxt5}) {
        const File file = File::holding("a.dds", write_dds(image.view(), format));
        const Dds texture = must(parse_dds(file));
        EXPECT_EQ(decode_dds(texture), image);
        check_property([&] {
            const auto part = TexelRect::at({*rc::gen::inRange(-9, 24), *rc::gen::inRange(-9, 16)},
                                            {*rc::gen::inRange(1, 32), *rc::gen::inRange(1, 24)});
            const Image expected = painted(part.size(), [&](int x, int y) {
                const TexelPoint at = part.corner() + TexelPoint{x, y};
                return TexelRect::of(image.size()).contains(at) ? image.at(at.x, at.y) : 0;
            });
            RC_ASSERT(decode_dds(texture, part) == expected);
        });
        EXPECT_TRUE(decode_dds(texture, {8, 8, 4, 4}).empty());
    }
}

TEST(Dds, EndsAtItsOwnSizeInsideTheLastBlockAndIgnoresSmallerLevels) {
    const ByteBuffer bytes = ArtLayout().dds_header(3, 1, "DXT1", 8).u16({red_565, 0}).zeros_to(152).bytes;
    const Dds texture = must(parse_dds({"a.dds", bytes}));
    EXPECT_EQ(texture.blocks.size(), 8U);
    EXPECT_EQ(decode_dds(texture, {0, 0, 4, 2}),
              painted({4, 2}, [](int x, int y) { return x < 3 && y == 0 ? 0xFFFF0000 : 0; }));
}

TEST(Dds, SaysWhatIsWrongAndWhere) {
    const ByteBuffer good = ArtLayout().dds_header(8, 4, "DXT5", 32).zeros_to(160).bytes;
    const auto refusal = [](Bytes bytes) { return refusal_of(parse_dds({"a.dds", bytes}, 1000)); };
    EXPECT_EQ(refusal({}), "a.dds: byte 1000: the DDS signature needs 4 bytes, 0 left");
    EXPECT_EQ(refusal(bytes_of("GIF89a")), "a.dds: byte 1000: not a DDS texture");
    EXPECT_EQ(refusal(Bytes(good).first(100)), "a.dds: byte 1000: the DDS header needs 128 bytes, 100 left");
    EXPECT_EQ(refusal(Bytes(good).first(159)), "a.dds: byte 1128: the 8x4 DXT5 texture needs 32 bytes, 31 left");
    EXPECT_EQ(refusal(patched(good, 12, {0})), "a.dds: byte 1012: the texture is 8x0; a side must be from 1 to 16384");
    EXPECT_THAT(refusal(patched(good, 19, {0x80})), testing::HasSubstr("2147483656x4"));
    EXPECT_THAT(refusal(patched(good, 80, {0x41})), testing::HasSubstr("byte 1080: the texture is uncompressed"));
    EXPECT_THAT(refusal(patched(good, 86, {'1', '0'})),
                testing::HasSubstr("byte 1084: the texture's format is \"DX10\""));
    EXPECT_EQ(refusal(patched(good, 80, {5})), "(accepted)");
}

} // namespace
} // namespace craterline
