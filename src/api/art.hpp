#pragma once

#include "api/shared_map.hpp"

// What is made from it takes a copy. Any thread may use it.
struct crl_art {
    // The same for each game on that terrain, while any lasts.
    std::shared_ptr<craterline::api::SharedMap> map_of(const std::shared_ptr<const craterline::Terrain>& terrain);
    std::shared_ptr<craterline::UnitTypes> new_types();

    std::vector<std::string> folders;
    craterline::FileTree data;
    craterline::RenderSettings settings;
    craterline::Warn warn;

    std::mutex mutex; // for these
    std::vector<std::weak_ptr<craterline::api::SharedMap>> maps;
    std::shared_ptr<const craterline::UnitTypes> types;
};

namespace craterline::api {

// While it lasts, the warnings of this thread go into the list, since a caller hears them only on its own thread.
class HeldWarnings {
public:
    using List = std::vector<std::function<void()>>;

    explicit HeldWarnings(List& list);
    HeldWarnings(const HeldWarnings&) = delete;
    HeldWarnings& operator=(const HeldWarnings&) = delete;
    ~HeldWarnings();

private:
    List* outer_;
};

} // namespace craterline::api
