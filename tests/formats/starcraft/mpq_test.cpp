#include "formats/starcraft/mpq.hpp"

#include <bit>

#include <gtest/gtest.h>

#include "formats/starcraft/pkware.hpp"
#include "formats/zlib_stream.hpp"
#include "support/mpq_builder.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

Result<std::string> exploded(const ByteBuffer& stream, std::size_t room = 100) {
    ByteBuffer out(room);
    const auto written = unpack_pkware({"stream", stream}, 100, out);
    if (!written) { return fail(written.error()); }
    return std::string(as_text(Bytes(out).first(*written)));
}

// The example in the format's first public description.
const ByteBuffer published_stream{0x00, 0x04, 0x82, 0x24, 0x25, 0x8F, 0x80, 0x7F};

// Three sectors: one that packs well, one that does not, and a short one that ends inside a word.
ByteBuffer three_sectors() {
    ByteBuffer bytes(512, 7);
    for (std::uint32_t noise = 1; bytes.size() < 1024; noise = noise * 1664525 + 1013904223) {
        bytes.push_back(noise >> 24);
    }
    bytes.resize(1127, 9);
    return bytes;
}

Result<File> scenario_of(const File& archive) { return read_mpq_member(archive, "staredit\\scenario.chk"); }

ByteBuffer unpacked(const MpqBuilder& archive) { return MapBytes().raw(must(scenario_of(archive.file())).bytes); }

} // namespace

TEST(Pkware, UnpacksThePublishedExampleAndStopsWhenTheOutputIsFull) {
    EXPECT_EQ(must(exploded(published_stream)), "AIAIAIAIAIAIA");
    EXPECT_EQ(must(exploded(published_stream, 5)), "AIAIA");
}

TEST(Pkware, CopiesEveryLengthAndFromEveryDistanceSymbol) {
    for (const int distance_bits : {4, 5, 6}) {
        PkwareWriter writer(distance_bits);
        std::string expected;
        for (int i = 0; i < 4096; ++i) {
            expected += static_cast<char>(i * i / 7);
            writer.literal(expected.back());
        }
        for (int length = 2; length <= 518; ++length) {
            const int distance = length * 37 % (64 << distance_bits) + 1;
            writer.copy(length, distance);
            for (int i = 0; i < length; ++i) { expected += expected[expected.size() - distance]; }
        }
        EXPECT_TRUE(must(exploded(writer.finish(), expected.size() + 1)) == expected) << distance_bits;
    }
}

TEST(Pkware, SaysWhereAndWhyAStreamIsBad) {
    EXPECT_EQ(refusal_of(exploded({})), "stream: byte 100: the PKWARE stream is cut off");
    EXPECT_EQ(refusal_of(exploded({0, 4, 0x82, 0x24})), "stream: byte 104: the PKWARE stream is cut off");
    EXPECT_EQ(refusal_of(exploded({1, 4, 0})),
              "stream: byte 100: PKWARE streams with coded literals are not supported");
    EXPECT_EQ(refusal_of(exploded({0, 7, 0})), "stream: byte 100: not a PKWARE stream");
    PkwareWriter writer;
    writer.literal('A');
    writer.copy(3, 2);
    EXPECT_EQ(refusal_of(exploded(writer.finish())),
              "stream: byte 104: a PKWARE copy reaches 2 bytes back, of 1 unpacked");
}

TEST(ZlibStream, StopsWhenTheOutputIsFullAndSaysWhyAStreamIsBad) {
    ByteBuffer packed = zlib_packed(ByteBuffer(1'000'000, 5));
    ByteBuffer out(10);
    EXPECT_EQ(must(unpack_zlib({"z", packed}, 0, out)), 10U);
    EXPECT_EQ(out, ByteBuffer(10, 5));
    EXPECT_EQ(refusal_of(unpack_zlib({"z", Bytes(packed).first(3)}, 50, out)),
              "z: byte 53: the zlib stream is cut off");
    packed[1] ^= 1;
    EXPECT_EQ(refusal_of(unpack_zlib({"z", packed}, 0, out)),
              "z: byte 2: the zlib stream is damaged: incorrect header check");
}

TEST(Mpq, HashesNamesToThePublishedKeysInAnyLetterCase) {
    EXPECT_EQ(mpq_hash("(hash table)", MpqHash::key), 0xC3AF3770);
    EXPECT_EQ(mpq_hash("(BLOCK table)", MpqHash::key), 0xEC83B3A3);
}

TEST(Mpq, ReadsAMemberUnderEveryPackingAndKeyProtectedOrNot) {
    using Mpq = MpqBuilder;
    for (const auto& [packing, method] :
         {std::pair{0U, 8}, {Mpq::imploded, 8}, {Mpq::compressed, 8}, {Mpq::compressed, 2}}) {
        for (const std::uint32_t cipher : {0U, Mpq::encrypted, Mpq::encrypted | Mpq::adjusted_key}) {
            for (const bool protect : {false, true}) {
                const Mpq archive{
                    .scenario = three_sectors(), .flags = packing | cipher, .method = method, .protect = protect};
                EXPECT_EQ(unpacked(archive), three_sectors()) << archive.flags << " " << method << " " << protect;
            }
        }
    }
}

TEST(Mpq, FillsAShortSectorWithZerosUnlessItIsTheLastAndCutsALongOne) {
    const MpqBuilder archive{
        .flags = MpqBuilder::imploded | MpqBuilder::encrypted,
        .stated_size = 2048,
        .sectors = {published_stream, pkware_packed(ByteBuffer(900, 1)), ByteBuffer(600, 2), published_stream}};
    MapBytes expected;
    expected.text("AIAIAIAIAIAIA").zeros_to(512).raw(ByteBuffer(512, 1)).raw(ByteBuffer(512, 2)).text("AIAIAIAIAIAIA");
    EXPECT_EQ(unpacked(archive), ByteBuffer(expected));
}

TEST(Mpq, UsesThePartOfAHashTableThatTheFileHolds) {
    ByteBuffer bytes = MpqBuilder{.scenario = three_sectors()}.bytes();
    // Far more entries, by a bit that the name's hash lacks, so that the search starts in the same slot.
    bytes[26] = std::bit_floor(~mpq_hash("staredit\\scenario.chk", MpqHash::slot) >> 16 & 255);
    ASSERT_GT(bytes[26], 0);
    const auto member = scenario_of({"map.scx", bytes});
    ASSERT_TRUE(member) << refusal_of(member);
    EXPECT_EQ(member->bytes.size(), 1127U);
    EXPECT_EQ(member->name, "map.scx: scenario.chk");
}

TEST(Mpq, SaysWhereAndWhyAnArchiveIsBad) {
    const MpqBuilder stored{.scenario = ByteBuffer(100), .flags = 0};
    const File whole = stored.file();
    const auto cut_to = [&](std::size_t size) {
        return refusal_of(scenario_of({whole.name, whole.bytes.first(size)}));
    };
    EXPECT_EQ(cut_to(0), "map.scx: byte 0: not an MPQ archive: it has no MPQ header");
    EXPECT_EQ(cut_to(20), "map.scx: byte 0: the MPQ header needs 32 bytes, 20 left");
    EXPECT_EQ(cut_to(50), "map.scx: byte 50: the file ends before the hash table, at byte 132");
    EXPECT_EQ(cut_to(200), "map.scx: byte 196: the block table needs 16 bytes, 4 left");
    EXPECT_EQ(refusal_of(read_mpq_member(whole, "other.wav")), "map.scx: byte 132: the archive holds no other.wav");
    EXPECT_EQ(refusal_of(scenario_of(MpqBuilder{.scenario = ByteBuffer(100), .method = 16}.file())),
              "map.scx: byte 40: compression method 16 is neither zlib nor PKWARE");
    EXPECT_EQ(refusal_of(scenario_of(MpqBuilder{.flags = 0, .stated_size = 4'000'000'000}.file())),
              "map.scx: byte 104: scenario.chk unpacks to 4000000000 bytes, over the limit of 67108864");
}

} // namespace craterline::test
