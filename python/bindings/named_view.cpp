#include "named_view.hpp"

#include "closura/context/table_view.hpp"
#include "closura/io/read_table.hpp"

namespace closura::python {

void bind_named_views(nb::module_& module) {
  nb::class_<NamedView>(module, "View")
      .def("__init__",
           [](NamedView* self, const LoadedTable& loaded, const std::string& kind, const Run& run) {
             new (self) NamedView(run_job(run, [&](const RunControl& control) {
               return view_of(loaded.table, parse_kind(kind), control);
             }));
           })
      .def("__init__",
           [](NamedView* self, const NamedView& first, const NamedView& added) {
             new (self) NamedView(first.view.with_objects(added.view));
           })
      .def_prop_ro("object_count", [](NamedView& self) { return self.view.object_count(); })
      .def("objects", [](NamedView& self) { return self.objects.all(); })
      .def("derived", [](NamedView& self) { return ParsedTable{.content = self.view.context()}; })
      .def(
          "extent_of",
          [](NamedView& self, const NameList& attributes) {
            return self.objects.at(self.view.context().extent_of(self.attributes.find(attributes)));
          })
      .def("intent_of",
           [](NamedView& self, const NameList& objects) {
             return self.attributes.at(self.view.context().intent_of(self.objects.find(objects)));
           })
      .def("closure_of",
           [](NamedView& self, const NameList& attributes) {
             return self.attributes.at(
                 self.view.context().closure_of(self.attributes.find(attributes)));
           })
      .def("concept", [](NamedView& self, const NameList& names, bool are_objects) {
        const Context& context = self.view.context();
        const Indices intent = are_objects ? context.intent_of(self.objects.find(names))
                                           : context.closure_of(self.attributes.find(names));
        return NamedConcept{ViewRef(self), intent, context.support_of(intent)};
      });
}

}  // namespace closura::python
