#pragma once

#include <mutex>

#include "api/boundary.hpp"
#include "view/renderer.hpp"

namespace craterline::api {

// The renderers of all the games that have one art and one terrain. There are only as many as draw at once, so those
// games have their painted ground and their sprites in common. Any thread may use it.
class SharedMap {
public:
    // A game's place among them.
    class Seat {
    public:
        explicit Seat(std::shared_ptr<SharedMap> map);
        Seat(const Seat&) = delete;
        Seat& operator=(const Seat&) = delete;
        ~Seat();

        const std::shared_ptr<const Terrain>& terrain() const { return map_->terrain_; }
        // Which renderer to ask for. It has what it kept for this game the last time.
        void prefer(std::size_t lane) { lane_ = lane; }

    private:
        friend class SharedMap;

        std::shared_ptr<SharedMap> map_;
        std::size_t number_ = 0, lane_ = 0;
    };

    // A renderer that no other thread has meanwhile.
    class Loan {
    public:
        explicit Loan(Seat& seat);
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan();

        Renderer* operator->() const { return renderer_.get(); }

    private:
        SharedMap& map_;
        std::size_t lane_ = 0;
        std::unique_ptr<Renderer> renderer_;
    };

    SharedMap(std::shared_ptr<const Terrain> terrain, FileTree data, RenderSettings settings, Warn warn)
        : terrain_(std::move(terrain)), data_(std::move(data)), settings_(settings), warn_(std::move(warn)) {}

    const std::shared_ptr<const Terrain>& terrain() const { return terrain_; }

private:
    struct Lane {
        std::unique_ptr<Renderer> renderer; // once it has been needed
        bool is_lent = false;
    };
    void give_back(std::size_t lane, std::unique_ptr<Renderer> renderer);

    std::shared_ptr<const Terrain> terrain_;
    FileTree data_;
    RenderSettings settings_;
    Warn warn_;
    std::mutex mutex_; // for these
    std::vector<Lane> lanes_;
    std::vector<bool> taken_seats_;
};

} // namespace craterline::api
