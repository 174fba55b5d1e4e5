#include "result_pickles.hpp"

#include <array>

#include "kept_sides.hpp"
#include "packing.hpp"

namespace closura::python {
namespace {

class PackingWriter final : public RecordWriter {
 public:
  void begin(const NameList& field_names) override { pack(field_names); }
  void write(Record record) override { pack(record); }

  Packer packer;

 private:
  void pack(const std::string& text) { packer.array(text); }
  void pack(const Field& field) {
    packer.value<std::uint8_t>(field.index());
    std::visit([&](const auto& value) { pack(value); }, field);
  }
  // A side follows its number where that first occurs.
  void pack(const NameSet& set) {
    const auto [number, is_new] = sides_.add(set.names);
    packer.value(number);
    if (is_new) {
      const Side& side = set.names->side();
      packer.names(*side.names);
      pack(side.parts);
      packer.value(side.is_complemented);
    }
    packer.array(set.members);
  }
  template <class Item>
  void pack(const std::vector<Item>& items) {
    packer.value<Index>(items.size());
    for (const Item& item : items) pack(item);
  }
  template <class Plain>
  void pack(const Plain& value) {
    packer.value(value);
  }

  KeptSides sides_;
};

class UnpackedRecords {
 public:
  UnpackedRecords(Unpacker from, std::size_t count) {
    unpack(from, names_);
    while (records_.size() < count) unpack(from, records_.emplace_back());
  }

  void replay(RecordWriter& writer, const RunControl& control) const {
    writer.begin(names_);
    writer.write_each(records_.size(), [&](std::size_t i) { return records_[i]; }, control);
  }

 private:
  template <std::size_t... Kinds>
  static Field empty_field(std::size_t kind, std::index_sequence<Kinds...> /*kinds*/) {
    return std::array{Field(std::in_place_index<Kinds>)...}.at(kind);
  }

  static void unpack(Unpacker& from, std::string& text) { text = from.array<std::string>(); }
  void unpack(Unpacker& from, Field& field) {
    field = empty_field(from.value<std::uint8_t>(),
                        std::make_index_sequence<std::variant_size_v<Field>>());
    std::visit([&](auto& value) { unpack(from, value); }, field);
  }
  void unpack(Unpacker& from, NameSet& set) {
    const auto number = from.value<Index>();
    if (number == sides_.size()) {
      Side side{std::make_shared<const Names>(from.names())};
      unpack(from, side.parts);
      side.is_complemented = from.value<bool>();
      sides_.add(SetNames::of(std::move(side)).get());
    }
    set = {sides_.at(number), from.array<Indices>()};
  }
  template <class Item>
  void unpack(Unpacker& from, std::vector<Item>& items) {
    items.resize(from.value<Index>());
    for (Item& item : items) unpack(from, item);
  }
  template <class Plain>
  static void unpack(Unpacker& from, Plain& value) {
    value = from.value<Plain>();
  }

  NameList names_;
  std::vector<Record> records_;
  KeptSides sides_;
};

}  // namespace

nb::bytes pack_records(const Results& results) {
  PackingWriter writer;
  run_job({{}, nb::none()}, [&](const RunControl& control) { results.records(writer, control); });
  return writer.packer.finish();
}

void unpack_results(Results* results, const PackedResults& packed) {
  const auto& [bytes, size, text] = packed;
  const auto records = std::make_shared<UnpackedRecords>(Unpacker(bytes), size);
  const auto kept = std::make_shared<std::string>(text);
  new (results) Results{std::bind_front(&UnpackedRecords::replay, records),
                        {[kept](Output& to, const RunControl&) { to.write(*kept); }},
                        size};
}

}  // namespace closura::python
