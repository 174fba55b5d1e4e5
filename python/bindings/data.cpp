// Tables on their way in, before scaling.
#include "bindings.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "packing.hpp"

namespace closura::python {
namespace {

using DenseCrosses = nb::ndarray<const bool, nb::ndim<2>, nb::device::cpu>;

Names names_or_numbers(const GivenNames& given, Index count, std::string_view noun) {
  if (!given) return Names::numbered(count);
  if (given->size() != count) {
    throw InputError("the table has " + counted(count, noun) + " but " +
                     counted(given->size(), "name") + " for them; give one name for each");
  }
  Names names;
  for (const std::string& name : *given) names.push_back(normalized(name));
  return names;
}

void require_side(std::size_t size) {
  if (size > kMaxContextSide)
    throw InputError("a table may have at most " + counted(kMaxContextSide, "row or column"));
}

// Reads along the axis whose cells lie closer together.
BinaryMatrix matrix_of(const DenseCrosses& crosses) {
  const nb::gil_scoped_release release;
  const std::size_t inner = std::abs(crosses.stride(1)) <= std::abs(crosses.stride(0)) ? 1 : 0;
  const std::size_t lines = crosses.shape(1 - inner);
  const std::size_t length = crosses.shape(inner);
  require_side(std::max(lines, length));
  const std::int64_t step = crosses.stride(inner);
  Buffer<Word> words(lines * words_for(length));
  Word* next = words.data();
  for (std::size_t line = 0; line < lines; ++line) {
    const auto* cell = reinterpret_cast<const std::uint8_t*>(crosses.data()) +
                       static_cast<std::int64_t>(line) * crosses.stride(1 - inner);
    for (std::size_t first = 0; first < length; first += 64) {
      Word word = 0;
      for (std::size_t i = 0, count = std::min<std::size_t>(64, length - first); i < count;
           ++i, cell += step)
        word |= Word{*cell != 0} << i;
      *next++ = word;
    }
  }
  BinaryMatrix matrix = BinaryMatrix::from_words(lines, length, std::move(words));
  return inner == 1 ? std::move(matrix) : matrix.transposed();
}

BinaryMatrix matrix_of_lists(std::size_t width, const Vector<std::int64_t>& starts,
                             const Vector<Index>& cells) {
  require_side(std::max(width, starts.size() - 1));
  Buffer<std::size_t> own_starts(starts.size());
  Buffer<Index> own_cells(cells.size());
  std::ranges::copy(span_of(starts), own_starts.begin());
  std::ranges::copy(span_of(cells), own_cells.begin());
  return BinaryMatrix::from_lists(width, std::move(own_starts), std::move(own_cells));
}

BinaryMatrix matrix_of_rows(Index width, std::vector<Indices> rows) {
  for (Indices& row : rows) std::ranges::sort(row);
  return BinaryMatrix::from_rows(width, rows);
}

// A table that `lists_attributes` names only those that occur, as a file of pairs does.
ParsedTable data_of_matrix(BinaryMatrix rows, const GivenNames& objects,
                           const GivenNames& attributes, bool lists_attributes) {
  Names object_names = names_or_numbers(objects, rows.row_count(), "row");
  Names attribute_names = names_or_numbers(attributes, rows.column_count(), "column");
  return {"the table", lists_attributes ? "pairs" : "Python",
          Context(std::move(object_names), std::move(attribute_names), std::move(rows))};
}

// With `may_guess`, a first column of names is preferred to `objects`.
ParsedTable data_of_columns(std::vector<Cells> columns, Index row_count, const GivenNames& objects,
                            bool may_guess) {
  Sheet sheet{.columns = std::move(columns)};
  if (!may_guess || sheet.columns.empty() || (objects && !sheet.find_id("")))
    sheet.objects = names_or_numbers(objects, row_count, "row");
  return {sheet.name, "Python", std::move(sheet)};
}

nb::bytes pack_data(const ParsedTable& data) {
  Packer packer;
  packer.array(data.name);
  packer.array(data.format);
  const Sheet* const sheet = std::get_if<Sheet>(&data.content);
  packer.value(sheet == nullptr);
  if (sheet == nullptr) {
    const auto& context = std::get<Context>(data.content);
    packer.names(context.objects());
    packer.names(context.attributes());
    packer.matrix(context.rows());
    return packer.finish();
  }
  packer.value(sheet->comma_marks_thousands);
  packer.value(sheet->objects.has_value());
  if (sheet->objects) packer.names(*sheet->objects);
  packer.value<Index>(sheet->columns.size());
  for (const Cells& cells : sheet->columns) {
    packer.array(cells.name());
    packer.value(cells.is_mostly_distinct());
    if (cells.is_mostly_distinct()) {
      Names texts;
      cells.for_each_text([&](std::string_view text) { texts.push_back(text); });
      packer.names(texts);
      continue;
    }
    packer.names(cells.texts());
    const std::vector<Code> codes = cells.codes().all();
    const bool is_narrow = cells.texts().size() <= 256;
    packer.value(is_narrow);
    is_narrow ? packer.array(std::vector<std::uint8_t>(codes.begin(), codes.end()))
              : packer.array(codes);
  }
  return packer.finish();
}

ParsedTable unpack_data(const nb::bytes& bytes) {
  Unpacker unpacker(bytes);
  ParsedTable data{unpacker.array<std::string>(), unpacker.array<std::string>()};
  if (unpacker.value<bool>()) {
    data.content = Context{unpacker.names(), unpacker.names(), unpacker.matrix()};
    return data;
  }
  Sheet sheet{.name = data.name, .comma_marks_thousands = unpacker.value<bool>()};
  if (unpacker.value<bool>()) sheet.objects = unpacker.names();
  for (auto left = unpacker.value<Index>(); left > 0; --left) {
    const auto name = unpacker.array<std::string>();
    const bool has_text_for_each_row = unpacker.value<bool>();
    const NameList texts = unpacker.names().all();
    if (has_text_for_each_row) {
      sheet.columns.push_back(Cells::from_texts(name, texts));
      continue;
    }
    std::vector<Code> codes;
    if (unpacker.value<bool>()) {
      const auto narrow = unpacker.array<std::vector<std::uint8_t>>();
      codes.assign(narrow.begin(), narrow.end());
    } else {
      codes = unpacker.array<std::vector<Code>>();
    }
    sheet.columns.push_back(Cells::from_codes(name, texts, codes));
  }
  data.content = std::move(sheet);
  return data;
}

}  // namespace

void bind_data(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<Source>(module, "Source")
      .def_static("open",
                  [](const nb::bytes& path, const Run& run) {
                    const std::string name = string_of(path);
                    return run_job(run, [&](const RunControl& control) {
                      return Source::open(name, control);
                    });
                  })
      .def_static("of_bytes", [](std::string name, const nb::bytes& content) {
        return Source(std::move(name), string_of(content));
      });
  nb::class_<Cells>(module, "Cells")
      .def_static(
          "of_codes",
          [](const std::string& name, const NameList& texts, const Vector<Code>& codes) {
            return Cells::from_codes(name, texts, span_of(codes));
          },
          without_gil)
      .def_static(
          "of_texts",
          [](const std::string& name, const NameList& texts) {
            return Cells::from_texts(name, texts);
          },
          without_gil)
      .def_static(
          "of_numbers",
          [](const std::string& name, const Vector<double>& numbers) {
            return Cells::from_numbers(name, span_of(numbers));
          },
          without_gil);
  nb::class_<BinaryMatrix>(module, "Matrix")
      .def_static("of_array", matrix_of)
      .def_static("of_lists", matrix_of_lists)
      .def_static("of_rows", matrix_of_rows);
  nb::class_<ParsedTable>(module, "Data")
      .def_static("parse",
                  [](const Source& source, const std::string& format, const Run& run) {
                    return run_job(run, [&](const RunControl& control) {
                      return parse_table(source, format, control);
                    });
                  })
      .def_static("of_matrix", data_of_matrix, "rows"_a, "objects"_a.none(), "attributes"_a.none(),
                  "lists_attributes"_a = false)
      .def_static("of_columns", data_of_columns, "columns"_a, "row_count"_a, "objects"_a.none(),
                  "may_guess"_a)
      .def_ro("name", &ParsedTable::name)
      .def("__getstate__", pack_data)
      .def("__setstate__", [](ParsedTable* self, const nb::bytes& state) {
        new (self) ParsedTable(unpack_data(state));
      });
}

}  // namespace closura::python
