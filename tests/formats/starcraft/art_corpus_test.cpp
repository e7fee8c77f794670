#include <nlohmann/json.hpp>

#include "formats/art_support.hpp"
#include "formats/starcraft/art/anim.hpp"
#include "formats/starcraft/art/creep_edges.hpp"
#include "formats/starcraft/art/dds_grp.hpp"
#include "formats/starcraft/art/grp.hpp"
#include "support/digest.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline {
namespace {

using namespace test;
using nlohmann::json;

json corpus_json(const std::string& name) { return json::parse(as_text(corpus_file("starcraft/" + name).bytes)); }
json as_json(Size size) { return {size.width, size.height}; }

// Gives how many files there were.
template <class Check>
int for_each_sample(std::string_view ending, Check check) {
    const json files = corpus_json("expected.json").at("files");
    int count = 0;
    for (const auto& [name, expected] : files.items()) {
        if (!name.starts_with("art-formats/") || !name.ends_with(ending)) { continue; }
        SCOPED_TRACE(name);
        check(corpus_file("starcraft/" + name), expected);
        ++count;
    }
    return count;
}

// The samples' pixels were replaced: each block is flat, with its column in red, its row in green and `mark` in blue.
Image block_pattern(TexelRect part, unsigned mark, bool is_mask) {
    return painted(part.size(), [&](int x, int y) {
        const unsigned column = (part.left + x) / 4;
        const unsigned row = (part.top + y) / 4;
        if (is_mask) { return opaque((column + row) % 2 * 0xFFFFFF); }
        return rgba(column % 32 * 33 / 4, row % 64 * 65 / 16, mark % 32 * 33 / 4);
    });
}

void expect_pattern(const Anim& anim) {
    const std::vector<std::string> slots{"diffuse", "bright",   "teamcolor", "emissive",
                                         "normal",  "specular", "ao_depth"};
    for (const auto& [name, texture, mask] : anim.layers) {
        const unsigned slot = std::ranges::find(slots, name) - slots.begin();
        for (const TexelRect part :
             {TexelRect::of(texture.size), anim.frames.front().atlas, anim.frames.back().atlas}) {
            EXPECT_EQ(decode_dds(texture, part), block_pattern(part, slot, name == "teamcolor")) << name;
        }
    }
}

TEST(ArtCorpus, AnimFilesHoldTheirKnownFramesLayersAndPixels) {
    SKIP_WITHOUT_CORPUS();
    const auto check = [](const File& file, const json& expected) {
        const Anim anim = must(parse_anim(file));
        EXPECT_EQ(anim.scale, expected.at("scale"));
        EXPECT_EQ(as_json(anim.box), expected.at("box"));
        ASSERT_EQ(anim.frames.size(), expected.at("frame_count"));
        const int shrink = 4 / anim.scale;
        auto frame = anim.frames.begin();
        for (const json& fields : expected.at("first_frames")) {
            const auto [x, y, left, top, width, height] = fields.get<std::array<int, 6>>();
            EXPECT_EQ(frame->in_box, TexelRect::at({left, top}, {width, height}));
            EXPECT_EQ(frame->atlas, TexelRect::at({x / shrink, y / shrink},
                                                  {(width + shrink - 1) / shrink, (height + shrink - 1) / shrink}));
            ++frame;
        }
        json layers;
        for (const auto& [name, texture, mask] : anim.layers) {
            layers[name] = {{"format", std::array{"DXT1", "DXT3", "DXT5"}[static_cast<int>(texture.format)]},
                            {"size", as_json(texture.size)}};
        }
        EXPECT_EQ(layers, expected.at("layers"));
        if (!file.name.ends_with("dummy.anim")) { expect_pattern(anim); }
    };
    EXPECT_EQ(for_each_sample(".anim", check), 7);
}

TEST(ArtCorpus, DdsGrpFilesHoldTheirKnownFramesAndPixels) {
    SKIP_WITHOUT_CORPUS();
    const auto check = [](const File& file, const json& expected) {
        const DdsGrp group = must(parse_dds_grp(file));
        EXPECT_EQ(0x1000 + group.scale, expected.at("format_word"));
        ASSERT_EQ(group.frame_count(), expected.at("frame_count"));
        for (std::size_t i = 0; i < expected.at("first_frames").size(); ++i) {
            EXPECT_EQ(as_json(group.frame_size(i)), expected.at("first_frames").at(i).at("size"));
            EXPECT_EQ(as_json(group.frames[i].texture.size), expected.at("first_frames").at(i).at("dds_size"));
        }
        for (std::size_t i = 0; i < group.frame_count(); ++i) {
            EXPECT_EQ(group.decode(i), block_pattern(TexelRect::of(group.frame_size(i)), i, false)) << i;
        }
    };
    EXPECT_EQ(for_each_sample(".dds.grp", check), 2);
}

TEST(ArtCorpus, TheGrpFileHoldsItsKnownIndices) {
    SKIP_WITHOUT_CORPUS();
    const auto check = [](const File& file, const json& expected) {
        const Grp grp = must(parse_grp(file));
        EXPECT_EQ(as_json(grp.box), expected.at("box"));
        ASSERT_EQ(grp.frames.size(), expected.at("frame_count"));
        for (std::size_t i = 0; i < expected.at("first_frames").size(); ++i) {
            const GrpFrame& frame = grp.frames[i];
            EXPECT_EQ((json{frame.offset.x, frame.offset.y, frame.size.width, frame.size.height}),
                      expected.at("first_frames").at(i));
        }
        ByteBuffer all;
        for (std::size_t i = 0; i < grp.frames.size(); ++i) {
            std::ranges::copy(grp.decode(i).values(), std::back_inserter(all));
        }
        EXPECT_EQ(sha256(all), expected.at("indices_sha256").get<std::string>());
    };
    EXPECT_EQ(for_each_sample("test.grp", check), 1);
}

TEST(ArtCorpus, CreepEdgesMatchTheKnownTable) {
    SKIP_WITHOUT_CORPUS();
    const json frames = corpus_json("facts.json").at("creep_edge_frame");
    for (int mask = 0; mask < 256; ++mask) { EXPECT_EQ(creep_edge_frame(mask), frames.at(mask)) << mask; }
}

} // namespace
} // namespace craterline
