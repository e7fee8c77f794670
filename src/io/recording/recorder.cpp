#include "io/recording/recorder.hpp"

#include <fmt/core.h>

#include "formats/byte_writer.hpp"
#include "io/recording/stored_setting.hpp"

namespace craterline {
using namespace recording;
namespace {

constexpr double block_ms = 1000;
constexpr auto longest_held = std::chrono::milliseconds(500);
constexpr std::size_t usual_block_bytes = limits::mebibyte;

// A seek replays the changes since a keyframe. Work is counted in what a stored byte costs to read.
constexpr std::size_t work_between_keyframes = 1'000'000;
std::size_t work_of(const Frame& frame, std::size_t bytes) {
    return bytes + 10 * frame.units.size() + frame.creep.size().area() / 8 + 200;
}

std::uint16_t fighting_in(const Frame& frame) {
    return fighting_of(std::ranges::count(frame.units, Action::attack, &Unit::action), std::ssize(frame.dying));
}

} // namespace

Recorder::Recorder(std::string name, Setting setting, Sink sink, Packing packing)
    : name_(std::move(name)),
      setting_(std::move(setting)),
      sink_(std::move(sink)),
      packer_(std::array{17, 7, 1}[static_cast<std::size_t>(packing)]),
      minds_the_clock_(packing != Packing::smallest) {}

Recorder::Sink Recorder::sink_into(ByteBuffer& bytes) {
    return [&bytes](Bytes more) {
        append_bytes(bytes, more);
        return Result<void>();
    };
}

Result<void> Recorder::write_block(BlockHead head, Bytes content) {
    if (!fault_ && content.size() > limits::recorded_block_bytes) {
        fault_ = error_in(name_, fmt::format("tick {} takes more than the limit of {} MiB", head.last_tick,
                                             limits::recorded_block_bytes / limits::mebibyte));
    }
    if (fault_) { return fail(*fault_); }
    if (head.kind != BlockKind::changes) { packer_.restart(); }
    const ByteBuffer packed = content.empty() ? ByteBuffer() : packer_.pack(content);
    head.packed_bytes = packed.size();
    head.unpacked_bytes = content.size();
    head.checksum = checksum_of(packed);

    ByteBuffer bytes;
    if (head.kind == BlockKind::header) {
        bytes.assign(signature.begin(), signature.end());
        append_u32(bytes, version);
    }
    head.append_to(bytes);
    append_bytes(bytes, packed);
    Result<void> written = sink_(bytes);
    if (!written) { fault_ = written.error(); }
    return written;
}

Result<void> Recorder::start() {
    return std::exchange(started_, true) ? Result<void>() : write_block({BlockKind::header}, header_of(setting_));
}

Result<void> Recorder::flush() {
    if (block_.empty()) { return fault_ ? fail(*fault_) : Result<void>(); }
    CRL_TRY(start());
    return write_block(head_, std::exchange(block_, {}));
}

Result<void> Recorder::finish() {
    CRL_TRY(start());
    CRL_TRY(flush());
    return write_block({BlockKind::end}, {});
}

Result<void> Recorder::add(const Frame& frame) {
    const bool is_keyframe = !encoder_ || work_since_keyframe_ > std::max(work_between_keyframes, 2 * keyframe_work_);
    if (is_keyframe || (frame.tick - head_.first_tick) * setting_.tick_ms >= block_ms ||
        block_.size() > usual_block_bytes) {
        CRL_TRY(flush());
    }
    if (is_keyframe) { encoder_.emplace(setting_); }
    if (block_.empty()) {
        head_ = {.kind = is_keyframe ? BlockKind::keyframe : BlockKind::changes, .first_tick = frame.tick};
        block_started_ = Clock::now();
    }
    const std::size_t start = block_.size();
    if (!encoder_->append_change(frame, block_)) {
        block_.resize(start);
        CRL_TRY(flush());
        fault_ = error_in(
            name_, fmt::format("tick {} has a list longer than the limit of {}", frame.tick, limits::recorded_rows));
        return fail(*fault_);
    }
    head_.last_tick = frame.tick;
    head_.fighting = std::max(head_.fighting, fighting_in(frame));
    const std::size_t work = work_of(frame, block_.size() - start);
    work_since_keyframe_ = is_keyframe ? 0 : work_since_keyframe_ + work;
    if (is_keyframe) { keyframe_work_ = work; }
    return minds_the_clock_ && Clock::now() - block_started_ >= longest_held ? flush() : Result<void>();
}

Result<void> Recorder::follow(Playback& game, double time, Waiting waiting) {
    for (Tick tick = game.frame().tick;; tick = *game.next_tick()) {
        Result<void> played = game.play_to(tick, waiting);
        if (game.first_tick() && std::exchange(changes_followed_, game.changes()) != game.changes()) {
            CRL_TRY(add(game.frame()));
        }
        if (!played || !game.next_tick() || os::is_asked_to_stop()) {
            const Result<void> flushed = flush();
            return flushed ? played : flushed;
        }
        if (*game.next_tick() > time) { return {}; }
    }
}

} // namespace craterline
