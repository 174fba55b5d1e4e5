// Records and text on their way to Python or to a file.

#include <unordered_map>

#include "closura/context/wording.hpp"
#include "closura/io/escape.hpp"
#include "kept_sides.hpp"
#include "result_pickles.hpp"
#include "strings.hpp"

namespace closura::python {
namespace {

struct RecordBatch {
  NameList names;
  std::vector<Record> records;
  std::vector<std::shared_ptr<const SetNames>> new_sides;  // That no earlier batch had.
};

class BatchWriter final : public RecordWriter {
 public:
  explicit BatchWriter(const Stream<RecordBatch>::Emit& emit) : emit_(emit) {}

  void begin(const NameList& field_names) override { batch_.names = field_names; }

  void write(Record record) override {
    weight_ += record.size();
    for_each_set(record, [&](const NameSet& set) {
      weight_ += set.members.size();
      if (sides_.add(set.names).second) batch_.new_sides.push_back(set.names->shared_from_this());
    });
    batch_.records.push_back(std::move(record));
    if (sizes_.is_reached_by(weight_)) flush();
  }

  void flush() {
    emit_(std::exchange(batch_, {batch_.names}));
    weight_ = 0;
  }

 private:
  const Stream<RecordBatch>::Emit& emit_;
  RecordBatch batch_;
  KeptSides sides_;
  BatchSizes sizes_;
  std::size_t weight_ = 0;
};

// Gives each batch as a dictionary of columns, in which equal names share one string.
class RecordStream {
 public:
  RecordStream(const Results& results, const Run& run)
      : stream_(run, [write = results.records](const RunControl& control, const auto& emit) {
          BatchWriter writer(emit);
          write(writer, control);
          writer.flush();
        }) {}

  nb::typed<nb::dict, nb::str, nb::typed<nb::list, nb::any>> next() {
    const RecordBatch batch = stream_.next();
    for (const auto& names : batch.new_sides) sides_.try_emplace(names.get(), names->side());
    nb::dict columns;
    for (std::size_t field = 0; field < batch.names.size(); ++field) {
      nb::list column;
      for (const Record& record : batch.records)
        column.append(std::visit([&](const auto& value) { return of(value); }, record[field]));
      columns[batch.names[field].c_str()] = column;
    }
    if (strings_.size() > kMostStrings) strings_.clear();
    return columns;
  }

 private:
  static constexpr std::size_t kMostStrings = 1 << 14;

  static nb::object of(std::monostate /*null*/) { return nb::none(); }
  template <class Number>
  static nb::object of(const Number& number) {
    return nb::cast(number);
  }
  nb::object of(const std::string& text) {
    nb::object& string = strings_[text];
    if (!string.is_valid()) string = nb::str(text.data(), text.size());
    return string;
  }
  nb::object of(const NameSet& set) { return sides_.at(set.names).at(set.members); }
  template <class Item>
  nb::object of(const std::vector<Item>& items) {
    nb::list list;
    for (const Item& item : items) list.append(of(item));
    return nb::tuple(list);
  }

  Stream<RecordBatch> stream_;
  std::unordered_map<std::string, nb::object> strings_;
  std::unordered_map<const SetNames*, SideStrings> sides_;
};

// Ends the writing once it has so many lines.
class FirstLines final : public Output {
 public:
  struct Enough {};

  explicit FirstLines(std::size_t count) : left_(count) {}

  void write(std::string_view more) override {
    for (const char letter : more) {
      if (left_ == 0) throw Enough();
      text += letter;
      left_ -= letter == '\n' ? 1 : 0;
    }
  }

  std::string text;

 private:
  std::size_t left_;
};

std::string text_of_document(const Document& document, std::optional<std::size_t> lines,
                             const Run& run) {
  return run_job(run, [&](const RunControl& control) {
    FirstLines output(lines.value_or(SIZE_MAX));
    try {
      document.write(output, control);
    } catch (const FirstLines::Enough&) {
      output.text += "...\n";
    }
    return std::move(output.text);
  });
}

Document document_of_records(const Results& results, bool is_csv) {
  return {[write = results.records, is_csv](Output& output, const RunControl& control) {
    write(*make_record_writer(is_csv ? RecordFormat::csv : RecordFormat::jsonl, output), control);
  }};
}

}  // namespace

void bind_results(nb::module_& module) {
  module.def("counted",
             [](std::size_t count, const std::string& noun) { return counted(count, noun); });
  module.def("printable", [](const std::string& text) { return printable(text); });
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<File>(module, "File")
      .def("__init__",
           [](File* file, const nb::bytes& path) {
             const std::string name = string_of(path);
             const nb::gil_scoped_release release;
             new (file) File{std::make_unique<FileOutput>(name)};
           })
      .def(
          "commit", [](File& file) { file.output->commit(); }, without_gil)
      .def("close", [](File& file) { file.output.reset(); }, without_gil);
  nb::class_<Document>(module, "Document")
      .def("text", text_of_document, "lines"_a.none(), "run"_a)
      .def("write", [](const Document& document, File& file, const Run& run) {
        run_job(run, [&](const RunControl& control) { document.write(*file.output, control); });
      });
  nb::class_<Results>(module, "Results")
      .def_ro("size", &Results::size)
      .def_ro("text", &Results::text)
      .def("records", document_of_records, "is_csv"_a)
      .def("__getstate__",
           [](const Results& self) {
             return PackedResults{pack_records(self), self.size,
                                  text_of_document(self.text, {}, {{}, nb::none()})};
           })
      .def("__setstate__", unpack_results);
  nb::class_<RecordStream>(module, "RecordStream")
      .def(nb::init<const Results&, const Run&>())
      .def(
          "__iter__", [](RecordStream& stream) -> RecordStream& { return stream; },
          nb::rv_policy::none)
      .def("__next__", &RecordStream::next);
}

}  // namespace closura::python
