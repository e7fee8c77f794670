#pragma once

#include "base/bytes.hpp"

// Stored files without their compression and checksums, past which no mutation would get.
namespace craterline::fuzz {

ByteBuffer unsealed_recording(Bytes recording);
ByteBuffer sealed_recording(Bytes unsealed);
ByteBuffer unsealed_save(Bytes save);
ByteBuffer sealed_save(Bytes unsealed);

} // namespace craterline::fuzz
