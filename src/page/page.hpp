#pragma once

#include "page/opening.hpp"

// One HTML file that holds the engine and all that it is to show.
namespace craterline::page {

struct Request {
    Opening opening; // its title, and how it starts
    Tick first = 0, last = limits::last_tick;
    bool with_install = false;
};

// Of a game or a map, which is played to `last` for it. The lowest layer of `data` is the built-in one.
Result<std::string> page_of(Input& input, const FileTree& data, Request request, const Warn& warn);
// `stage` shows the model, which is a file of its highest layer of data.
Result<std::string> page_of_model(const File& model, Playback& stage, const FileTree& data, Request request,
                                  const Warn& warn);
// `files` are its game's.
Result<std::string> page_of_layout(const File& layout, const FileTree& files, const FileTree& data, Request request,
                                   const Warn& warn);

} // namespace craterline::page
