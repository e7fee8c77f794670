#pragma once

#include "base/error.hpp"
#include "scene/frame.hpp"
#include "view/bookmark.hpp"

// What follows the # of a page's address: tick=N&at=X,Y&zoom=Z&player=P&view=first&follow=ID&gaze=H,P,L&hud=0
namespace craterline::page {

std::string address_of(const Bookmark& place);
// A part that is wrong is warned of and left out.
Bookmark read_address(std::string_view address, const Setting& setting, const Warn& warn);

} // namespace craterline::page
