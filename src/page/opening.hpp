#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gui/preview/layout_view.hpp"
#include "io/input.hpp"
#include "view/look.hpp"

namespace craterline::page {

// What the engine in a page is to open, and how. As JSON it is `Opening` in apps/web/page/protocol.ts.
struct Opening {
    std::string title;
    std::string path; // none for the built-in game
    std::vector<std::string> data_folders;
    // A page carries any game as a recording, and these say what that was made from.
    std::optional<InputKind> kind;
    std::vector<ChatMessage> messages;
    std::optional<PlayerId> only_player;

    std::string notice; // for the reader, of what was left out
    std::string address;
    bool whole_map = false, gore = true;
    double speed = 1;
    float fov = 0;
    Look look;
    LayoutSettings layout;
};

nlohmann::json json_of(const Opening& opening);
// What is left out keeps its default.
Opening opening_from(const nlohmann::json& json);

} // namespace craterline::page
