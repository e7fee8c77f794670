#include "io/rewindable.hpp"

#include "io/recording/recorder.hpp"
#include "io/recording/recording_playback.hpp"

namespace craterline {
namespace {

class Rewindable final : public Playback {
public:
    Rewindable(std::unique_ptr<Playback> game, std::shared_ptr<os::RandomAccessFile> file, bool reads_ahead)
        : game_(std::move(game)),
          file_(std::move(file)),
          recorder_(
              file_->name(), game_->setting(), [this](Bytes bytes) { return file_->append(bytes); },
              Recorder::Packing::fast),
          reads_ahead_(reads_ahead) {}

    const Frame& frame() const override { return shown().frame(); }
    std::optional<Tick> first_tick() const override { return game_->first_tick(); }
    std::optional<Tick> next_tick() const override { return shown().next_tick(); }
    std::size_t changes() const override { return switches_ + (past_ ? past_->changes() : 0) + followed_; }
    bool ended() const override { return !shows_past_ && game_->ended(); }
    const Timeline* timeline() const override { return past_ ? past_->timeline() : &empty_; }
    const RecordingPlayback* recording() const override { return past_.get(); }

    bool can_read_ahead() const override { return reads_ahead_ && game_->next_tick(); }
    void read_ahead() override {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(6);
        // The frame that is shown has to stay, so it comes from the file from now on.
        const Tick tick = frame().tick;
        while (can_read_ahead() && std::chrono::steady_clock::now() < deadline) {
            reads_ahead_ = recorder_.follow(*game_, *game_->next_tick(), Waiting::block).has_value();
        }
        reads_ahead_ = play(tick, Waiting::poll).has_value() && reads_ahead_;
    }

private:
    const Playback& shown() const { return shows_past_ ? *past_ : *game_; }

    Result<void> catch_up() {
        if (Result<void> flushed = recorder_.flush(); !flushed || !game_->first_tick()) { return flushed; }
        if (!past_) {
            CRL_TRY(auto opened, RecordingPlayback::open(file_, &game_->setting()));
            past_ = std::move(opened);
        }
        past_->refresh();
        return {};
    }

    Result<void> play(double time, Waiting waiting) override {
        const bool looks_back =
            game_->first_tick() && std::max<double>(time, *game_->first_tick()) < game_->frame().tick;
        Result<void> played;
        if (!looks_back) {
            const std::size_t before = game_->changes();
            played = recorder_.follow(*game_, time, waiting);
            followed_ += game_->changes() - before;
        }
        CRL_TRY(catch_up());
        if (std::exchange(shows_past_, looks_back) != looks_back) { ++switches_; }
        return looks_back ? past_->play_to(time) : played;
    }

    std::unique_ptr<Playback> game_;
    std::shared_ptr<os::RandomAccessFile> file_;
    Recorder recorder_;
    std::unique_ptr<RecordingPlayback> past_;
    Timeline empty_;
    bool reads_ahead_;
    bool shows_past_ = false;
    std::size_t switches_ = 0, followed_ = 0;
};

} // namespace

Result<void> make_rewindable(Input& input, bool reads_ahead) {
    if (!input.is_game() || input.playback->timeline() != nullptr) { return {}; }
    CRL_TRY(std::shared_ptr<os::RandomAccessFile> file, os::RandomAccessFile::temporary());
    input.playback = std::make_unique<Rewindable>(std::move(input.playback), std::move(file), reads_ahead);
    return {};
}

} // namespace craterline
