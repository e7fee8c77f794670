#pragma once

#include <chrono>

#include "formats/zstd_stream.hpp"
#include "io/playback.hpp"
#include "io/recording/blocks.hpp"
#include "io/recording/frame_changes.hpp"

namespace craterline {

// Writes a recording as the game goes. All that the sink has been given plays, whenever the writing stops.
class Recorder {
public:
    using Sink = std::function<Result<void>(Bytes)>;
    // The smallest is for a game that is over: nobody waits for its blocks, and the same frames give the same bytes.
    enum class Packing : std::uint8_t { smallest, small, fast };

    static Sink sink_into(ByteBuffer& bytes);

    // `name` is for messages. Nothing reaches the sink before the first frame does.
    Recorder(std::string name, Setting setting, Sink sink, Packing packing = Packing::small);

    // Ticks do not fall. A repeated one takes the place of the one before.
    Result<void> add(const Frame& frame);
    // Plays the game to `time` and adds each of its frames on the way. A fault may be the game's or the sink's.
    Result<void> follow(Playback& game, double time, Waiting waiting);
    // Hands over all that has been added. So does each second of the game, or half second of the clock.
    Result<void> flush();
    Result<void> finish();

private:
    using Clock = std::chrono::steady_clock;
    Result<void> write_block(recording::BlockHead head, Bytes content);
    Result<void> start();

    std::string name_;
    Setting setting_;
    Sink sink_;
    ZstdPacker packer_;
    bool minds_the_clock_, started_ = false;
    std::optional<Error> fault_;

    std::optional<recording::FrameEncoder> encoder_; // from the last keyframe
    std::size_t keyframe_work_ = 0, work_since_keyframe_ = 0;
    recording::BlockHead head_;
    ByteBuffer block_;
    Clock::time_point block_started_;
    std::size_t changes_followed_ = 0;
};

} // namespace craterline
