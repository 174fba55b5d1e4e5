#include "report/html.hpp"

#include <filesystem>

#include "report/web_files.hpp"

namespace closura {

void write_page(const std::string& file_name, std::string_view summary, const Html& body,
                Output& output) {
  const std::string title = std::filesystem::path(file_name).filename().string();
  output.write(fmt::format(fmt::runtime(web::kPage), fmt::arg("title", xml_text(title)),
                           fmt::arg("summary", xml_text(summary)), fmt::arg("body", body.text),
                           fmt::arg("style", web::kStyle), fmt::arg("script", web::kScript)));
}

}  // namespace closura
