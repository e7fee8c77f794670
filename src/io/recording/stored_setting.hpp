#pragma once

#include "io/recording/columns.hpp"
#include "recording_generated.h"
#include "scene/frame.hpp"

// The map, the players and the types, to and from the schema. Terrain and scars go by their names.
namespace craterline::recording {

ByteBuffer header_of(const Setting& setting);
// With an empty table of types.
Setting setting_of(Bytes header, Faults& faults);

flatbuffers::Offset<stored::Type> store_type(flatbuffers::FlatBufferBuilder& builder, const UnitTraits& type);
UnitTraits traits_of(const stored::Type& type, Faults& faults);

} // namespace craterline::recording
