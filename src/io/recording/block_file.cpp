#include "io/recording/block_file.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"

namespace craterline::recording {

Result<BlockFile> BlockFile::open(std::shared_ptr<os::RandomAccessFile> file) {
    CRL_TRY(const ByteBuffer start, file->read_at(0, preamble_bytes));
    if (!signature.starts_with(as_text(start).substr(0, signature.size()))) {
        return fail(error_at_byte(file->name(), 0, "not a recording"));
    }
    if (start.size() < preamble_bytes) {
        return fail(error_at_byte(file->name(), start.size(), "the recording is cut off before its map"));
    }
    if (const std::uint32_t found = load_u32(&start[signature.size()]); found == 0 || found > version) {
        return fail(error_at_byte(
            file->name(), signature.size(),
            fmt::format("this is a recording of version {}, and this release reads up to version {}", found, version)));
    }
    return BlockFile(std::move(file));
}

// After a loss of power, what had not reached the disk can read as zeros.
bool BlockFile::is_blank_from(std::size_t offset) const {
    for (;; offset += limits::mebibyte) {
        const Result<ByteBuffer> bytes = file_->read_at(offset, limits::mebibyte);
        if (!bytes || std::ranges::count(*bytes, 0) != std::ssize(*bytes)) { return false; }
        if (bytes->empty()) { return true; }
    }
}

Result<std::optional<BlockFile::Block>> BlockFile::block_at(std::size_t offset) const {
    const auto damaged = [&](std::size_t end, std::string_view part) -> Result<std::optional<Block>> {
        if (is_blank_from(end - 4)) { return std::nullopt; }
        return fail(
            error_at_byte(name(), offset, fmt::format("the recording is damaged: the checksum of {} is wrong", part)));
    };
    CRL_TRY(const ByteBuffer stored, file_->read_at(offset, BlockHead::bytes));
    if (stored.size() < BlockHead::bytes) { return std::nullopt; }
    const std::optional<BlockHead> head = BlockHead::parse(Bytes(stored).first<BlockHead::bytes>());
    if (!head) { return damaged(offset + BlockHead::bytes, "a block's head"); }
    if (std::max(head->packed_bytes / 2, head->unpacked_bytes) > limits::recorded_block_bytes) {
        return fail(error_at_byte(name(), offset,
                                  fmt::format("a block is larger than the limit of {} MiB",
                                              limits::recorded_block_bytes / limits::mebibyte)));
    }

    CRL_TRY(ByteBuffer packed, file_->read_at(offset + BlockHead::bytes, head->packed_bytes));
    if (packed.size() < head->packed_bytes) { return std::nullopt; }
    const std::size_t end = offset + BlockHead::bytes + head->packed_bytes;
    if (checksum_of(packed) != head->checksum) { return damaged(end, "a block"); }
    return Block{*head, std::move(packed), end};
}

void BlockFile::survey() {
    while (!has_end_ && !damage_) {
        const Result<std::optional<Block>> block = block_at(sound_bytes_);
        if (!block) { damage_ = block.error(); }
        if (!block || !*block) { return; }
        const BlockHead& head = (*block)->head;
        if (head.kind == BlockKind::keyframe || head.kind == BlockKind::changes) {
            if (head.first_tick < timeline_.last() || head.last_tick < head.first_tick ||
                head.last_tick > limits::last_tick || (head.kind == BlockKind::changes && keyframes_.empty())) {
                damage_ = error_at_byte(name(), sound_bytes_, "the recording is damaged: a block is out of order");
                return;
            }
            timeline_.extend(head.first_tick, head.last_tick, head.fighting);
        }
        if (head.kind == BlockKind::keyframe) { keyframes_.push_back({head.first_tick, sound_bytes_}); }
        has_end_ = head.kind == BlockKind::end;
        sound_bytes_ = (*block)->end;
    }
}

} // namespace craterline::recording
