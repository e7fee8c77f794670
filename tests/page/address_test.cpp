#include "page/address.hpp"

#include <gmock/gmock.h>

#include "support/results.hpp"
#include "support/worlds.hpp"

namespace craterline::test {

TEST(Address, HoldsAMomentAndAView) {
    const Setting setting = TestGame().frame().setting;
    const std::string text = "tick=500&at=1200,640.5&zoom=0.5&player=1&view=first&follow=-7&gaze=90.0,-14.0,64&hud=0";
    const Bookmark place{500, {{1200, 640.5}}, 0.5, 1, true, -7, {{90, -14, 64}}, false};
    EXPECT_EQ(page::read_address("#" + text, setting, no_warning), place);
    EXPECT_EQ(page::address_of(place), text);
    EXPECT_EQ(page::read_address("tick=0:42", setting, no_warning).tick, 1000);
}

TEST(Address, NamesAWrongPartAndKeepsTheRest) {
    const Setting setting = TestGame().frame().setting;
    for (const std::string part : {"tick=-1", "tick=9e99", "tick", "at=1", "at=1,nan", "at=1,2,3", "zoom=0", "zoom=x",
                                   "player=9", "view=side", "follow=", "gaze=1", "hud=2", "colour=red"}) {
        std::vector<std::string> said;
        const Bookmark place = page::read_address(part + "&follow=3", setting,
                                                  [&](const Error& fault) { said.push_back(fault.message()); });
        EXPECT_EQ(place, Bookmark{.follow = 3}) << part;
        EXPECT_THAT(said, testing::ElementsAre(testing::HasSubstr('"' + part + "\" must be")));
    }
}

} // namespace craterline::test
