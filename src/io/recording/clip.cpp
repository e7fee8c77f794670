#include "io/recording/clip.hpp"

#include <fmt/core.h>

#include "scene/known/knowledge.hpp"

namespace craterline {
namespace {

// Its units glide on as they did.
Frame lasting_until(Frame frame, Tick tick) {
    frame.tick = std::max(frame.tick, tick);
    frame.next_tick = std::max(frame.next_tick, frame.tick);
    return frame;
}

// Leaves out the frames that tell the player nothing, but for the last.
class KnowledgeRecorder {
public:
    KnowledgeRecorder(Knowledge& knowledge, PlayerId player, Recorder& recorder)
        : knowledge_(knowledge), player_(player), recorder_(recorder) {}

    Result<void> add(const Frame& whole) {
        // At the very tick, and not with the next frame, whose coming may be hidden.
        for (Tick tick = lasting_ ? lasting_->tick + 1 : whole.tick;
             tick < whole.tick && tick - lasting_->tick <= longest_animation; ++tick) {
            CRL_TRY(add_if_new(knowledge_.of(*lasting_, tick)));
        }
        lasting_ = changes_by_itself(whole) ? std::optional(whole) : std::nullopt;
        last_tick_ = whole.tick;
        return add_if_new(knowledge_.of(whole, whole.tick));
    }

    Result<void> flush() { return latest_ ? recorder_.add(lasting_until(*latest_, last_tick_)) : Result<void>(); }

private:
    Result<void> add_if_new(Frame known) {
        if (latest_ && tells_no_more(known, *latest_, player_)) { return {}; }
        return recorder_.add(latest_.emplace(std::move(known)));
    }

    Knowledge& knowledge_;
    PlayerId player_;
    Recorder& recorder_;
    std::optional<Frame> lasting_, latest_; // a whole one, and a known one
    Tick last_tick_ = 0;
};

Result<bool> play_into(Playback& game, Tick first, Tick last, auto&& recorder) {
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

} // namespace

Result<bool> record_clip(Playback& game, Tick first, Tick last, Recorder& recorder) {
    return play_into(game, first, last, recorder);
}

Result<ByteBuffer> clip_in_memory(const std::string& name, Playback& game, Tick first, Tick last,
                                  std::optional<PlayerId> player) {
    std::optional<Knowledge> knowledge;
    if (player) {
        CRL_TRY(game.play_to(last));
        knowledge.emplace(game.frame(), *player);
    }
    ByteBuffer bytes;
    Recorder recorder(name, player ? knowledge->setting() : game.setting(), Recorder::sink_into(bytes),
                      Recorder::Packing::smallest);
    CRL_TRY(const bool has_any, player ? play_into(game, first, last, KnowledgeRecorder(*knowledge, *player, recorder))
                                       : play_into(game, first, last, recorder));
    if (!has_any) { return fail(no_tick_in_range(name, game, first)); }
    CRL_TRY(recorder.finish());
    return bytes;
}

Error no_tick_in_range(const std::string& name, const Playback& game, Tick first) {
    return error_in(name, fmt::format("no tick lies in that range: the game {} at tick {}",
                                      game.frame().tick < first ? "ends" : "starts", game.frame().tick));
}

} // namespace craterline
