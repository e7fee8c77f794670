#include "page/bundle.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/digest.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"
#include "formats/zlib_stream.hpp"

namespace craterline::page {
namespace {

constexpr std::string_view shell_path = "web/page.html";

Result<File> read_shell(const FileTree& built_in) {
    if (built_in.contains(shell_path)) { return built_in.read(shell_path); }
    return fail(
        error_in("craterline", "this build has no web engine: ./run build --web adds it, and the packages have it"));
}

// Base 85, in digits that mean nothing within a script element. It is a fifteenth shorter than base 64, which is a
// megabyte of art.
void append_digits(std::string& text, Bytes bytes) {
    const auto digit = [](std::uint32_t value) { return static_cast<char>(value + '(' == '<' ? '}' : value + '('); };
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        std::array<std::uint8_t, 4> group{};
        std::ranges::copy(bytes.subspan(at, std::min(group.size(), bytes.size() - at)), group.begin());
        std::uint32_t value = load_u32(group.data());
        for (int place = 0; place < 5; ++place, value /= 85) { text += digit(value % 85); }
    }
}

std::string as_html(std::string_view text) {
    std::string html;
    for (const char c : printable(text)) {
        html += std::string_view("<>&\"'").find(c) == std::string_view::npos ? std::string(1, c)
                                                                             : fmt::format("&#{};", int{c});
    }
    return html;
}

// The shell has a mark for each, in this order.
Result<std::string> filled_shell(const FileTree& built_in, std::string_view title, std::string_view policy,
                                 std::string_view bundle) {
    CRL_TRY(const File shell, read_shell(built_in));
    std::string_view rest = as_text(shell.bytes);
    std::string html;
    for (const auto& [mark, text] : {std::pair<std::string_view, std::string_view>{"@CONNECT@", policy},
                                     {"@TITLE@", title},
                                     {"<!--@BUNDLE@-->", bundle}}) {
        const std::size_t at = rest.find(mark);
        if (at == std::string_view::npos) { return fail(error_in(shell.name, fmt::format("it has no {}", mark))); }
        html.append(rest.substr(0, at)).append(text);
        rest.remove_prefix(at + mark.size());
    }
    return html.append(rest);
}

} // namespace

std::string folder_of_layer(std::size_t layer) { return layer == 0 ? "/built-in" : fmt::format("/data/{}", layer); }

Result<Files> engine_files(const FileTree& built_in) {
    CRL_TRY(read_shell(built_in));
    Files files;
    for (const std::string& path : built_in.list("web/engine", "")) {
        CRL_TRY(const File file, built_in.read(path));
        files["/engine/" + std::filesystem::path(file.name).filename().string()] = file;
    }
    return files;
}

Result<ByteBuffer> pack_bundle(const Files& files, nlohmann::json contents) {
    std::size_t total = 0;
    for (const auto& [path, file] : files) {
        contents["files"].push_back({path, file.bytes.size()});
        total += file.bytes.size();
        if (total > limits::page_bytes) {
            return fail(error_in(file.name, fmt::format("with this, the page's files pass the limit of {} MiB",
                                                        limits::page_bytes / limits::mebibyte)));
        }
    }
    const std::string text = contents.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    ByteBuffer plain;
    append_u32(plain, text.size());
    append_bytes(plain, bytes_of(text));
    for (const auto& [path, file] : files) { append_bytes(plain, file.bytes); }
    return pack_gzip(plain);
}

// In parts, so that the page can unpack one while the browser reads the next, and say how far it is.
Result<std::string> whole_page(const FileTree& built_in, std::string_view title, Bytes bundle) {
    constexpr std::size_t part_bytes = 512 << 10;
    std::string parts = fmt::format("<div id=\"bundle\" data-bytes=\"{}\" hidden>\n", bundle.size());
    for (std::size_t at = 0; at < bundle.size(); at += part_bytes) {
        parts += "<script type=\"text/plain\">";
        append_digits(parts, bundle.subspan(at, std::min(part_bytes, bundle.size() - at)));
        parts += "</script>\n";
    }
    return filled_shell(built_in, as_html(title) + " - Craterline", "'none'", parts + "</div>");
}

Result<std::string> site_page(const FileTree& built_in, std::string_view bundle_name, Bytes bundle) {
    // The query keeps a browser from pairing a new page with the bundle that it has cached.
    return filled_shell(built_in, "Craterline", "'self'",
                        fmt::format(R"(<div id="bundle" data-bytes="{}" data-source="{}?{:016x}" hidden></div>)",
                                    bundle.size(), bundle_name, Digest().with(bundle).low));
}

} // namespace craterline::page
