#pragma once

#include "game/game_context.hpp"
#include "game/hud/selection.hpp"

namespace craterline {

enum class Cursor : std::uint8_t {
    plain,
    select,
    move,
    attack,
    patrol,
    bombard,
    gather,
    build,
    repair,
    rally,
    forbidden
};

// What a click there would do: the left one while a command waits for its place, and else the right one. Over what the
// right one would only walk to, it tells that the left one selects.
Cursor cursor_for(const Selection& selection, const sim::Match& match, MapPoint at, std::optional<UnitId> under);

// A cursor is drawn beside the system's pointer, since a web page is handed nothing but pixels.
class CursorBadge {
public:
    void draw(Cursor cursor, ScreenPoint pointer, GameContext& context, const RenderTarget& target);

private:
    int side_ = 0;
    std::map<Cursor, Sprite> sprites_;
};

} // namespace craterline
