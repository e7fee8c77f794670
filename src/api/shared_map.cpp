#include "api/shared_map.hpp"

namespace craterline::api {

SharedMap::Seat::Seat(std::shared_ptr<SharedMap> map) : map_(std::move(map)) {
    const std::scoped_lock lock(map_->mutex_);
    std::vector<bool>& taken = map_->taken_seats_;
    number_ = std::ranges::find(taken, false) - taken.begin();
    taken.resize(std::max(taken.size(), number_ + 1));
    taken[number_] = true;
}

SharedMap::Seat::~Seat() {
    const std::scoped_lock lock(map_->mutex_);
    map_->taken_seats_[number_] = false;
}

SharedMap::Loan::Loan(Seat& seat) : map_(*seat.map_), lane_(seat.lane_) {
    {
        const std::scoped_lock lock(map_.mutex_);
        std::vector<Lane>& lanes = map_.lanes_;
        if (lane_ < lanes.size() && lanes[lane_].is_lent) {
            lane_ = std::ranges::find(lanes, false, &Lane::is_lent) - lanes.begin();
        }
        lanes.resize(std::max(lanes.size(), lane_ + 1));
        lanes[lane_].is_lent = true;
        renderer_ = std::move(lanes[lane_].renderer);
    }
    seat.lane_ = lane_;
    try {
        if (!renderer_) { renderer_ = std::make_unique<Renderer>(map_.data_, map_.settings_, map_.warn_); }
        renderer_->use_seat(seat.number_);
    } catch (...) {
        map_.give_back(lane_, nullptr);
        throw;
    }
}

SharedMap::Loan::~Loan() { map_.give_back(lane_, std::move(renderer_)); }

void SharedMap::give_back(std::size_t lane, std::unique_ptr<Renderer> renderer) {
    const std::scoped_lock lock(mutex_);
    lanes_[lane] = {std::move(renderer), false};
}

} // namespace craterline::api
