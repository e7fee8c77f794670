#pragma once

#include "io/recording/list_changes.hpp"
#include "io/recording/row_io.hpp"
#include "io/recording/scar_changes.hpp"

// A run of frames as changes, the first of them from an empty frame. No rule of fog or scars takes part, so a
// recording shows the same game whatever becomes of those.
namespace craterline::recording {

struct FrameRows {
    Rows units{columns_of<Unit>()};
    Rows dying{columns_of<PastUnit>()}, remembered{dying};
    Rows effects{columns_of<Effect>()};
    Rows sprites{columns_of<RawSprite>()}, images{columns_of<RawImage>()};
    Rows shapes{columns_of<Shape>()};
    Rows notes{columns_of<UnitNote>()}, stats{columns_of<Stat>()};
};

class FrameEncoder {
public:
    explicit FrameEncoder(const Setting& setting) : tiles_(Frame::before_game(setting)) {}

    // Appends a `stored::Change` with its size in front. False when a list is longer than the limit.
    bool append_change(const Frame& now, ByteBuffer& to);

private:
    Frame tiles_; // only its grids are kept up
    FrameRows rows_;
    RowWriter writer_;
    ScarEncoder scars_;
};

// One change, checked against the schema.
struct Change {
    Bytes bytes;
    Tick tick = 0;

    // Takes the first off `changes`.
    static Change take(Bytes& changes, Faults& faults);
};

class FrameDecoder {
public:
    explicit FrameDecoder(const Setting& setting) : frame_(Frame::before_game(setting)) {}

    void apply(const Change& change, Faults& faults);
    Tick tick() const { return frame_.tick; }
    // Turns the rows into units and the rest, which a seek does only for the frame that it ends on.
    void copy_to(Frame& frame, Faults& faults) const;

private:
    Frame frame_; // without its lists
    FrameRows rows_;
    Names names_;
    ScarDecoder scars_;
    bool tells_what_was_missed_ = true;
};

} // namespace craterline::recording
