#include "closura/io/extensions.hpp"

#include <algorithm>
#include <filesystem>

#include "closura/context/text.hpp"

namespace closura {

std::string extension_of(std::string_view path) {
  std::string extension = lower_case(std::filesystem::path(path).extension().string()).erase(0, 1);
  for (const auto& [alias, format] : {std::pair{"ctx", "cxt"},
                                      {"tab", "tsv"},
                                      {"dat", "fimi"},
                                      {"con", "colibri"},
                                      {"bri", "colibri"},
                                      {"tuples", "pairs"},
                                      {"txt", "text"},
                                      {"ndjson", "jsonl"},
                                      {"htm", "html"},
                                      {"gv", "dot"}}) {
    if (extension == alias) return format;
  }
  return extension;
}

std::string result_format_of(std::string_view path, std::span<const std::string> formats) {
  const auto offered = [&](const std::string& format) {
    return std::ranges::count(formats, format) != 0 ? format : "";
  };
  const std::string extension = extension_of(path);
  return extension == "json" && offered(extension).empty() ? offered("jsonl") : offered(extension);
}

std::string table_format_of(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const char* const format :
       {"cxt", "cex", "csv", "tsv", "pairs", "fimi", "slf", "colibri", "oal", "json"}) {
    if (extension == format) return format;
  }
  return "";
}

}  // namespace closura
