#pragma once

#include "formats/zstd_stream.hpp"
#include "io/playback.hpp"
#include "io/recording/block_file.hpp"
#include "io/recording/frame_changes.hpp"

namespace craterline {

// Plays a recording from any tick. A damaged one plays up to the damage, and fails on going further.
class RecordingPlayback final : public Playback {
public:
    // `shared` is the setting that the file was written from, where its frames must pass for that game's.
    static Result<std::unique_ptr<RecordingPlayback>> open(std::shared_ptr<os::RandomAccessFile> file,
                                                           const Setting* shared = nullptr);
    RecordingPlayback(recording::BlockFile file, const Setting& setting);

    const recording::BlockFile& file() const { return file_; }
    // Takes in what has been added to the file.
    void refresh() { file_.survey(); }

    const Frame& frame() const override { return frame_; }
    std::optional<Tick> first_tick() const override;
    std::optional<Tick> next_tick() const override { return next_ ? std::optional(next_->tick) : std::nullopt; }
    std::size_t changes() const override { return changes_; }
    bool ended() const override { return !next_ && offset_ == file_.sound_bytes() && !file_.damage(); }
    const Timeline* timeline() const override { return &file_.timeline(); }
    const RecordingPlayback* recording() const override { return this; }

private:
    Result<void> play(double time, Waiting waiting) override;
    Result<void> find_next(recording::Faults& faults);

    recording::BlockFile file_;
    Frame frame_;
    std::size_t changes_ = 0;

    ZstdUnpacker unpacker_;
    std::optional<recording::FrameDecoder> decoder_;
    std::size_t block_offset_ = 0, offset_ = 0; // of the block that is unpacked, and of the one after it
    ByteBuffer block_;
    Bytes left_; // of `block_`
    std::optional<recording::Change> next_;
    bool next_is_keyframe_ = false;
};

} // namespace craterline
