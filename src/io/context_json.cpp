// The JSON of conexp-clj (both schemas), of xflr6/concepts and of FCApy.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "closura/context/dictionary.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "closura/io/escape.hpp"
#include "io/lines.hpp"
#include "io/table_formats.hpp"

namespace closura {
namespace {

constexpr int kContextJsonVersion = 1;
// conexp-clj allows no key of ours, so there the version stands in its free text.
constexpr std::string_view kVersionLead = "Closura format version ";
constexpr int kDeepestContextJson = 64;

class ContextJsonReader {
  using Json = nlohmann::json;

 public:
  ContextJsonReader(const Source& source, const RunControl& control)
      : source_(source), pacer_(control) {
    refuse_deep_nesting();
    control.check_room_for(12 * source.bytes().size());
    try {
      root_ = Json::parse(source.bytes());
    } catch (const Json::parse_error& error) {
      source.fail(
          line_at(source.bytes(), error.byte - 1),
          error.byte > source.bytes().size()
              ? "the JSON ends too early; the file may be cut off, so save it again"
              : fmt::format("the JSON is broken at {}; correct it there",
                            in_quotes(Lines(source.bytes().substr(error.byte - 1, 30)).next())));
    } catch (const Json::exception&) {
      fail("a number is too large; put it in quotes");
    }
  }

  Context read() {
    if (root_.is_array() && root_.size() == 2 && root_[1].contains("Data")) return read_fcapy();
    if (std::strtod(version().c_str(), nullptr) > kContextJsonVersion)
      fail(fmt::format("format version {} is newer than this program; update Closura",
                       in_quotes(version())));
    if (root_.contains("adjacency-list")) return read_adjacency();
    if (root_.contains("incidence"))
      return read_incidence(names_in(root_, "objects"), names_in(root_, "attributes"));
    if (root_.contains("context")) {
      return read_index_lists(names_in(root_, "objects"), names_in(root_, "properties"),
                              list_in(root_, "context"), nullptr);
    }
    fail(
        "this JSON holds no context; give it \"objects\", \"attributes\" and \"incidence\", or "
        "save the table as CSV");
  }

 private:
  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(fmt::format("{}: {}", source_.name(), message));
  }

  std::string version() const {
    if (root_.contains("format_version")) return name_from(root_["format_version"]);
    const std::string text =
        root_.contains("additional_information") ? name_from(root_["additional_information"]) : "";
    return text.starts_with(kVersionLead) ? text.substr(kVersionLead.size())
                                          : std::to_string(kContextJsonVersion);
  }

  void refuse_deep_nesting() const {
    const std::string_view text = source_.bytes();
    std::ptrdiff_t depth = 0;
    bool is_in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\\') {
        ++i;
      } else if (text[i] == '"') {
        is_in_string = !is_in_string;
      } else if (!is_in_string && (text[i] == ']' || text[i] == '}')) {
        --depth;
      } else if (!is_in_string && (text[i] == '[' || text[i] == '{') &&
                 ++depth > kDeepestContextJson) {
        source_.fail(line_at(text, i),
                     fmt::format("the JSON is nested over {} deep, which no context is; "
                                 "check that this is the right file",
                                 kDeepestContextJson));
      }
    }
  }

  const Json& member(const Json& parent, const char* key) const {
    if (!parent.contains(key)) fail(fmt::format("\"{}\" is missing; add it", key));
    return parent[key];
  }

  const Json& list_in(const Json& parent, const char* key) const {
    const Json& list = member(parent, key);
    if (!list.is_array()) fail(fmt::format("\"{}\" is not a list; put it in [ ]", key));
    return list;
  }

  // conexp-clj allows any value as a name.
  static std::string name_from(const Json& value) {
    return value.is_string() ? normalized(value.get_ref<const std::string&>()) : value.dump();
  }

  Names names_in(const Json& parent, const char* key) const {
    Names names;
    for (const Json& value : list_in(parent, key)) names.push_back(name_from(value));
    return names;
  }

  Dictionary index_of(const Names& names, std::string_view list) const {
    Dictionary index;
    for (Index i = 0; i < names.size(); ++i) {
      if (index.add(names[i]) != i)
        fail(fmt::format("\"{}\" holds {} twice, so its crosses are ambiguous; rename one", list,
                         in_quotes(names[i])));
    }
    return index;
  }

  Index find(const Dictionary& index, const Json& value, std::string_view list) {
    pacer_.tick(10);
    const Index found = index.find(name_from(value));
    if (found == kUnknown)
      fail(fmt::format("a cross names {}, which is not among \"{}\"; add it there",
                       in_quotes(name_from(value)), list));
    return found;
  }

  Context read_incidence(Names objects, Names attributes) {
    const Dictionary rows = index_of(objects, "objects");
    const Dictionary columns = index_of(attributes, "attributes");
    for (const Json& pair : list_in(root_, "incidence")) {
      if (!pair.is_array() || pair.size() != 2)
        fail(fmt::format("entry {} of \"incidence\" is not a pair; write [object, attribute]",
                         crosses_.size() + 1));
      const Index object = find(rows, pair[0], "objects");
      crosses_.emplace_back(object, find(columns, pair[1], "attributes"));
    }
    return context_of_crosses(std::move(objects), std::move(attributes), crosses_);
  }

  Context read_adjacency() {
    Names attributes = names_in(root_, "attributes");
    const Dictionary columns = index_of(attributes, "attributes");
    Names objects;
    for (const Json& entry : list_in(root_, "adjacency-list")) {
      for (const Json& attribute : list_in(entry, "attributes"))
        crosses_.emplace_back(objects.size(), find(columns, attribute, "attributes"));
      objects.push_back(name_from(member(entry, "object")));
    }
    return context_of_crosses(std::move(objects), std::move(attributes), crosses_);
  }

  Context read_fcapy() {
    const Json& rows = list_in(root_[1], "Data");
    const bool has_names = root_[0].contains("ObjNames") && !root_[0]["ObjNames"].is_null();
    return read_index_lists(
        has_names ? names_in(root_[0], "ObjNames") : Names::numbered(rows.size()),
        names_in(member(root_[0], "Params"), "AttrNames"), rows, "Inds");
  }

  // Each row is a list of attribute numbers, or holds one under `key`.
  Context read_index_lists(Names objects, Names attributes, const Json& rows, const char* key) {
    if (rows.size() != objects.size())
      fail(fmt::format("there are {} but {}; make them agree", counted(objects.size(), "object"),
                       counted(rows.size(), "row")));
    for (Index object = 0; object < objects.size(); ++object) {
      for (const Json& number : key == nullptr ? rows[object] : list_in(rows[object], key)) {
        if (!number.is_number_unsigned() || number.get<std::uint64_t>() >= attributes.size()) {
          fail(fmt::format("the row of {} holds {}; give attribute numbers from 0 and below {}",
                           in_quotes(objects[object]), in_quotes(number.dump()),
                           attributes.size()));
        }
        crosses_.emplace_back(object, number.get<Index>());
        pacer_.tick();
      }
    }
    return context_of_crosses(std::move(objects), std::move(attributes), crosses_);
  }

  const Source& source_;
  Pacer pacer_;
  Json root_;
  std::vector<Cross> crosses_;
};

std::string json_name_list(const Names& names) {
  return fmt::format("[{}]", fmt::join(ContextWriting::spelled(names, json_string), ", "));
}

}  // namespace

Context read_context_json(const Source& source, const RunControl& control) {
  return ContextJsonReader(source, control).read();
}

void write_concepts_json(ContextWriting& to) {
  const Context& context = to.context;
  to.write(fmt::format(
      "{{\"format_version\": {},\n\"objects\": {},\n\"properties\": {},\n\"context\": [",
      kContextJsonVersion, json_name_list(context.objects()),
      json_name_list(context.attributes())));
  for (Index object = 0; object < context.object_count(); ++object)
    to.write(fmt::format("{}\n[{}]", object == 0 ? "" : ",",
                         fmt::join(context.rows().row(object).indices(), ",")));
  to.write("]}\n");
}

void write_context_json(ContextWriting& to) {
  const Context& context = to.context;
  // Pairs of names cannot tell two of one name apart.
  if (has_repeats(context.objects()) || has_repeats(context.attributes()))
    return write_concepts_json(to);
  to.write(
      fmt::format("{{\"additional_information\": \"{}{}\",\n\"objects\": {},\n\"attributes\": "
                  "{},\n\"incidence\": [",
                  kVersionLead, kContextJsonVersion, json_name_list(context.objects()),
                  json_name_list(context.attributes())));
  const std::vector<std::string> attributes = to.spelled(context.attributes(), json_string);
  std::string_view lead = "\n[";
  std::string pairs;
  for (Index object = 0; object < context.object_count(); ++object) {
    const std::string name = json_string(context.objects()[object]) + ",";
    pairs.clear();
    context.rows().row(object).for_each([&](Index attribute) {
      (((pairs += std::exchange(lead, ",[")) += name) += attributes[attribute]) += ']';
    });
    if (!pairs.empty()) lead = ",\n[";
    to.write(pairs);
  }
  to.write("]}\n");
}

void write_fcapy_json(ContextWriting& to) {
  const Context& context = to.context;
  to.write(fmt::format(
      "[{{\"ObjNames\": {},\n\"Params\": {{\"AttrNames\": {}}}}},\n{{\"Count\": {}, \"Data\": [",
      json_name_list(context.objects()), json_name_list(context.attributes()),
      context.object_count()));
  for (Index object = 0; object < context.object_count(); ++object) {
    const Indices row = context.rows().row(object).indices();
    to.write(fmt::format("{}\n{{\"Count\": {}, \"Inds\": [{}]}}", object == 0 ? "" : ",",
                         row.size(), fmt::join(row, ",")));
  }
  to.write("]}]\n");
}

}  // namespace closura
