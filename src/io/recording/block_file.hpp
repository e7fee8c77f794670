#pragma once

#include "base/platform/os.hpp"
#include "io/recording/blocks.hpp"
#include "io/timeline.hpp"

namespace craterline::recording {

// The blocks of a recording that are whole and sound. It keeps the places of keyframes, and reads the rest on demand.
class BlockFile {
public:
    struct Keyframe {
        Tick tick;
        std::size_t offset;
    };
    struct Block {
        BlockHead head;
        ByteBuffer packed;
        std::size_t end = 0; // where the next one starts
    };

    // Checks the signature and the version.
    static Result<BlockFile> open(std::shared_ptr<os::RandomAccessFile> file);

    const std::string& name() const { return file_->name(); }
    // Checks what has been added to the file since the last call.
    void survey();
    // None where the file stops short of a whole block.
    Result<std::optional<Block>> block_at(std::size_t offset) const;

    std::size_t sound_bytes() const { return sound_bytes_; }
    bool has_end() const { return has_end_; }
    // What is wrong right after the sound blocks, unless the file merely stops there.
    const std::optional<Error>& damage() const { return damage_; }
    const Timeline& timeline() const { return timeline_; }
    const std::vector<Keyframe>& keyframes() const { return keyframes_; }

private:
    explicit BlockFile(std::shared_ptr<os::RandomAccessFile> file) : file_(std::move(file)) {}
    bool is_blank_from(std::size_t offset) const;

    std::shared_ptr<os::RandomAccessFile> file_;
    std::size_t sound_bytes_ = preamble_bytes;
    bool has_end_ = false;
    std::optional<Error> damage_;
    Timeline timeline_;
    std::vector<Keyframe> keyframes_;
};

} // namespace craterline::recording
