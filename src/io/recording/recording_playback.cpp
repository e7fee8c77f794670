#include "io/recording/recording_playback.hpp"

#include "io/recording/stored_setting.hpp"

namespace craterline {
using namespace recording;
namespace {

Failure damaged(const BlockFile& file, std::size_t offset, const Faults& faults) {
    return fail(error_at_byte(file.name(), offset, "the recording is damaged: " + *faults.first()));
}

ByteBuffer unpacked(const BlockFile::Block& block, ZstdUnpacker& unpacker, Faults& faults) {
    ByteBuffer bytes(block.head.unpacked_bytes);
    if (block.head.kind != BlockKind::changes) { unpacker.restart(); }
    if (!unpacker.unpack(block.packed, bytes)) { faults.refuse("a block does not unpack"); }
    return bytes;
}

Result<Setting> read_setting(const BlockFile& file) {
    CRL_TRY(const auto block, file.block_at(preamble_bytes));
    if (!block) { return fail(error_at_byte(file.name(), preamble_bytes, "the recording is cut off within its map")); }
    Faults faults;
    ZstdUnpacker unpacker;
    if (block->head.kind != BlockKind::header) { faults.refuse("it does not start with its map"); }
    Setting setting = setting_of(unpacked(*block, unpacker, faults), faults);
    if (faults.first()) { return damaged(file, preamble_bytes, faults); }
    return setting;
}

} // namespace

Result<std::unique_ptr<RecordingPlayback>> RecordingPlayback::open(std::shared_ptr<os::RandomAccessFile> file,
                                                                   const Setting* shared) {
    CRL_TRY(BlockFile blocks, BlockFile::open(std::move(file)));
    CRL_TRY(const Setting setting, shared ? *shared : read_setting(blocks));
    blocks.survey();
    return std::make_unique<RecordingPlayback>(std::move(blocks), setting);
}

RecordingPlayback::RecordingPlayback(BlockFile file, const Setting& setting)
    : file_(std::move(file)), frame_(Frame::before_game(setting)), offset_(preamble_bytes) {}

std::optional<Tick> RecordingPlayback::first_tick() const {
    return changes_ == 0 ? std::nullopt : std::optional(file_.timeline().first());
}

Result<void> RecordingPlayback::find_next(Faults& faults) {
    while (!next_ && left_.empty() && offset_ < file_.sound_bytes() && !faults.first()) {
        CRL_TRY(const auto block, file_.block_at(offset_));
        if (!block) {
            return fail(error_at_byte(file_.name(), offset_, "the recording has shrunk since it was opened"));
        }
        block_offset_ = std::exchange(offset_, block->end);
        const BlockKind kind = block->head.kind;
        if (kind != BlockKind::keyframe && kind != BlockKind::changes) { continue; }
        block_ = unpacked(*block, unpacker_, faults);
        left_ = block_;
        next_is_keyframe_ = kind == BlockKind::keyframe || !decoder_;
    }
    if (!next_ && !left_.empty() && !faults.first()) { next_ = Change::take(left_, faults); }
    return {};
}

Result<void> RecordingPlayback::play(double time, Waiting /*waiting*/) {
    time = std::max<double>(time, file_.timeline().first());
    const std::vector<BlockFile::Keyframe>& keyframes = file_.keyframes();
    const auto later = std::ranges::upper_bound(keyframes, time, {}, &BlockFile::Keyframe::tick);
    const auto start_at = [&](std::size_t offset) {
        offset_ = offset;
        left_ = {};
        next_.reset();
        decoder_.reset();
    };
    if (later != keyframes.begin() && (!decoder_ || time < decoder_->tick() || std::prev(later)->offset >= offset_)) {
        start_at(std::prev(later)->offset);
    }

    Faults faults;
    bool changed = false;
    for (;; changed = true) {
        CRL_TRY(find_next(faults));
        if (faults.first() || !next_ || next_->tick > time) { break; }
        if (std::exchange(next_is_keyframe_, false)) { decoder_.emplace(frame_.setting); }
        decoder_->apply(*std::exchange(next_, std::nullopt), faults);
    }
    if (changed && !faults.first()) { decoder_->copy_to(frame_, faults); }
    if (faults.first()) {
        start_at(block_offset_);
        return damaged(file_, block_offset_, faults);
    }
    changes_ += changed ? 1 : 0;
    if (!next_ && file_.damage()) { return fail(*file_.damage()); }
    return {};
}

} // namespace craterline
