#include "closura/io/schema_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "closura/context/wording.hpp"
#include "closura/error.hpp"

namespace closura {
namespace {

constexpr std::array<std::string_view, 3> kValueKindNames{"text", "number", "truth"};

Schema::Entry schema_entry_from(const nlohmann::json& stored) {
  Schema::Entry entry{.name = stored.at("name").get<std::string>()};
  Scale& scale = entry.scale;
  scale.kind = scale_kind_named(stored.at("scale").get<std::string>());
  const auto* const kind =
      std::ranges::find(kValueKindNames, stored.at("holds").get<std::string>());
  scale.blank_is_no = stored.value("blank_is_no", false);
  if (scale.kind == ScaleKind::set_valued || stored.contains("sets")) {
    const nlohmann::json& sets = stored.at("sets");
    scale.set_valued = {.values = sets.at("values").get<ValueNames>(),
                        .any_subset = sets.at("any_subset").get<bool>()};
    if (scale.kind != ScaleKind::set_valued)
      scale.set_valued->value = sets.at("value").get<std::string>();
  } else if (scale.kind == ScaleKind::cuts) {
    stored.at("cuts").get_to(scale.cuts);
  } else if (scale.kind != ScaleKind::yes_no) {
    stored.at("levels").get_to(scale.levels);
  }
  if (kind == kValueKindNames.end() || scale.kind < ScaleKind::yes_no ||
      std::ranges::adjacent_find(scale.cuts, std::greater_equal()) != scale.cuts.end() ||
      (scale.kind == ScaleKind::cuts && *kind != "number") ||
      (scale.kind == ScaleKind::yes_no && *kind != "truth")) {
    throw InputError(fmt::format("the scale of {} is damaged", in_quotes(entry.name)));
  }
  scale.value_kind = static_cast<ValueKind>(kind - kValueKindNames.begin());
  return entry;
}

}  // namespace

std::string schema_to_json(const Schema& schema) {
  nlohmann::json columns = nlohmann::json::array();
  for (const Schema::Entry& entry : schema.columns) {
    const Scale& scale = entry.scale;
    nlohmann::json stored{{"name", entry.name},
                          {"scale", name_of(scale.kind)},
                          {"holds", kValueKindNames[static_cast<int>(scale.value_kind)]}};
    if (scale.blank_is_no) stored["blank_is_no"] = true;
    if (const auto& sets = scale.set_valued) {
      stored["sets"] = {{"values", sets->names()}, {"any_subset", sets->any_subset}};
      if (sets->value) stored["sets"]["value"] = *sets->value;
    } else if (scale.kind == ScaleKind::cuts) {
      stored["cuts"] = scale.cuts;
    } else if (scale.kind != ScaleKind::yes_no) {
      stored["levels"] = scale.levels;
    }
    columns.push_back(std::move(stored));
  }
  nlohmann::json result{{"columns", std::move(columns)}};
  if (schema.id) result["id"] = *schema.id;
  return result.dump();
}

Schema schema_from_json(std::string_view json) {
  try {
    const auto stored = nlohmann::json::parse(json);
    Schema schema;
    if (stored.contains("id")) schema.id = stored.at("id").get<std::string>();
    for (const nlohmann::json& entry :
         stored.at("columns").get_ref<const nlohmann::json::array_t&>())
      schema.columns.push_back(schema_entry_from(entry));
    return schema;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(
        fmt::format("the scales are damaged ({})", cause.substr(cause.find("] ") + 2, 200)));
  }
}

}  // namespace closura
