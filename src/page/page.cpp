#include "page/page.hpp"

#include <nlohmann/json.hpp>

#include "io/recording/clip.hpp"
#include "io/recording/recording_playback.hpp"
#include "io/rewindable.hpp"
#include "page/carried_files.hpp"
#include "page/coarse_art.hpp"

namespace craterline::page {
namespace {

// Past this, effects and scars give way. It is what can be attached to most mail, less the page's own text.
constexpr std::size_t usual_page_bytes = 14'850'000;

Result<std::string> page_with(Files files, Files engine, std::size_t layers, Opening opening, const FileTree& data) {
    for (std::size_t layer = 1; layer < layers; ++layer) {
        const std::string folder = folder_of_layer(layer);
        const auto first = files.lower_bound(folder + "/");
        if (first != files.end() && first->first.starts_with(folder + "/")) { opening.data_folders.push_back(folder); }
    }
    files.merge(engine);
    const nlohmann::json contents{{"opening", json_of(opening)}};
    CRL_TRY(ByteBuffer bundle, pack_bundle(files, contents));
    if (const std::size_t size = as_text_bytes(bundle.size()); size > usual_page_bytes) {
        CRL_TRY(coarsen_art(files, (size - usual_page_bytes) / 5 * 4));
        CRL_TRY(bundle, pack_bundle(files, contents));
    }
    return whole_page(data.layer(0), opening.title, bundle);
}

// A replay does not say who else heard a line.
std::vector<ChatMessage> messages_for(const Input& input, const Request& request) {
    std::vector<ChatMessage> messages;
    std::ranges::copy_if(input.messages, std::back_inserter(messages), [&](const ChatMessage& message) {
        const std::optional<PlayerId> player = request.opening.only_player;
        return message.tick >= request.first && message.tick <= request.last &&
               (!player || message.leaves || message.player == *player);
    });
    return messages;
}

} // namespace

Result<std::string> page_of(Input& input, const FileTree& data, Request request, const Warn& warn) {
    CRL_TRY(Files engine, engine_files(data.layer(0)));
    Opening& opening = request.opening;
    CRL_TRY(opening.only_player ? make_rewindable(input, false) : Result<void>());
    CRL_TRY(ByteBuffer bytes,
            clip_in_memory(input.name, *input.playback, request.first, request.last, opening.only_player));
    const File recording = File::holding(input.name, std::move(bytes));
    // From the recording, so that the choice of art tells no more than that does.
    CRL_TRY(const auto carried, RecordingPlayback::open(std::make_shared<os::RandomAccessFile>(recording)));
    CRL_TRY(Files files, files_for_game(*carried, data, request.with_install, warn));
    opening.path = "/game.crec";
    opening.kind = input.kind;
    opening.messages = messages_for(input, request);
    files[opening.path] = recording;
    return page_with(std::move(files), std::move(engine), data.layers(), std::move(opening), data);
}

Result<std::string> page_of_model(const File& model, Playback& stage, const FileTree& data, Request request,
                                  const Warn& warn) {
    constexpr Tick one_pose = 2; // its types are all there by then
    CRL_TRY(Files engine, engine_files(data.layer(0)));
    CRL_TRY(ByteBuffer bytes, clip_in_memory(model.name, stage, 0, one_pose, {}));
    const File recording = File::holding(model.name, std::move(bytes));
    CRL_TRY(const auto posed, RecordingPlayback::open(std::make_shared<os::RandomAccessFile>(recording)));
    CRL_TRY(Files files, files_for_game(*posed, data, false, warn));
    for (const std::string& path : data.layer(0).list("types", ".toml")) {
        CRL_TRY(files[folder_of_layer(0) + "/" + path], data.layer(0).read(path));
    }
    request.opening.path =
        folder_of_layer(data.layers() - 1) + "/models/" + std::filesystem::path(model.name).filename().string();
    files[request.opening.path] = model;
    return page_with(std::move(files), std::move(engine), data.layers(), std::move(request.opening), data);
}

Result<std::string> page_of_layout(const File& layout, const FileTree& files, const FileTree& data, Request request,
                                   const Warn& warn) {
    CRL_TRY(Files engine, engine_files(data.layer(0)));
    CRL_TRY(Files carried, files_for_layout(layout, files, request.opening, data.layer(0), request.with_install, warn));
    request.opening.path = "/layout/" + std::filesystem::path(layout.name).filename().string();
    carried[request.opening.path] = layout;
    return page_with(std::move(carried), std::move(engine), files.layers() + 1, std::move(request.opening), data);
}

} // namespace craterline::page
