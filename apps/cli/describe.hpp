#pragma once

#include <nlohmann/json.hpp>

#include "io/input_file.hpp"
#include "options.hpp"

// What `info` says of each kind of file. A function gives none for a file that is not of its kinds.
namespace craterline {

using Json = nlohmann::ordered_json;

std::optional<Result<Json>> describe_sage_file(const File& file);
// Anything that `info` takes.
Result<Json> describe_file(InputFile source, const FileTree& data, const Warn& warn);

Result<Json> resolve_path(const std::string& path, const FileTree& files);
Result<Json> find_uses(const std::string& name, const FileTree& files, const std::string& language);

std::string as_json(const Json& value);
void print_for_people(const Json& object, const std::string& indent);

} // namespace craterline
