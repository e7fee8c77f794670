#include "io/recording/clip.hpp"

namespace craterline {
namespace {

// Its units glide on as they did.
Frame lasting_until(Frame frame, Tick tick) {
    frame.tick = std::max(frame.tick, tick);
    frame.next_tick = std::max(frame.next_tick, frame.tick);
    return frame;
}

} // namespace

Result<bool> record_clip(Playback& game, Tick first, Tick last, Recorder& recorder) {
    CRL_TRY(game.play_to(first));
    if (!game.first_tick() || game.frame().tick > last || (game.ended() && game.frame().tick < first)) { return false; }
    CRL_TRY(recorder.add(lasting_until(game.frame(), first)));
    Result<void> played;
    while (played && game.next_tick() && *game.next_tick() <= last && !os::is_asked_to_stop()) {
        const Tick before = game.frame().tick;
        played = game.play_next();
        if (played || game.frame().tick > before) { CRL_TRY(recorder.add(game.frame())); }
    }
    if (played && game.next_tick() > last && std::max(game.frame().tick, first) < last) {
        CRL_TRY(recorder.add(lasting_until(game.frame(), last)));
    }
    CRL_TRY(recorder.flush());
    CRL_TRY(played);
    return true;
}

} // namespace craterline
