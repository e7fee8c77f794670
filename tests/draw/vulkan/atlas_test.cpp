#include "draw/vulkan/atlas.hpp"

#include <cstring>

#include <gtest/gtest.h>

#include "support/jumble.hpp"

namespace craterline::test {

TEST(Atlas, NeverOverwritesWhatASubmissionDraws) {
    gpu::Atlas atlas(gpu::Atlas::least_capacity);
    std::vector<std::uint8_t> memory(atlas.capacity()); // the key that each word belongs to
    const auto words_of = [](std::uint8_t key) { return key % 50 == 0 ? gpu::Atlas::largest_piece : key * 70U + 1; };
    std::vector<std::pair<std::uint8_t, std::uint32_t>> drawn;
    Random random(1);
    int found = 0;
    int submissions = 0;
    for (int step = 0; step < 3000; ++step) {
        const auto key = static_cast<std::uint8_t>(random.between(1, 200));
        if (const auto address = atlas.find(key)) {
            drawn.emplace_back(key, *address);
            ++found;
            continue;
        }
        if (!atlas.has_room_for(words_of(key))) {
            for (const auto& [piece, address] : std::exchange(drawn, {})) {
                ASSERT_EQ(memory[address], piece);
                ASSERT_EQ(memory[address + words_of(piece) - 1], piece);
            }
            atlas.begin_submission();
            ASSERT_TRUE(atlas.has_room_for(words_of(key)));
            ++submissions;
        }
        const std::uint32_t address = atlas.add(key, words_of(key));
        ASSERT_LE(address + words_of(key), memory.size());
        std::memset(&memory[address], key, words_of(key));
        drawn.emplace_back(key, address);
    }
    EXPECT_GT(found, 500);
    EXPECT_GT(submissions, 20);
}

} // namespace craterline::test
