#include <oneapi/tbb/global_control.h>

#include "bindings.hpp"
#include "closura/bits/random.hpp"
#include "closura/error.hpp"
#include "closura/run/machine.hpp"
#include "closura/search/min_support.hpp"

namespace closura::python {
namespace {

// A message may quote bytes that are not UTF-8.
void raise_in_python(const char* type, const Error& error) {
  const nb::object message = nb::bytes(error.what()).attr("decode")("utf-8", "backslashreplace");
  PyErr_SetObject(nb::module_::import_("closura._errors").attr(type).ptr(), message.ptr());
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise_in_python("InputError", error);
  } catch (const LimitError& error) {
    raise_in_python("LimitError", error);
  } catch (const Error& error) {
    raise_in_python("Error", error);
  }
}

// A notebook lives long, so what is free must be looked up afresh.
std::size_t current_memory_limit() {
  static RunControl::Clock::time_point expiry;
  static std::size_t limit = 0;
  if (RunControl::Clock::now() >= expiry) {
    limit = default_memory_limit();
    expiry = RunControl::Clock::now() + std::chrono::seconds(1);
  }
  return limit;
}

void make_run(Run* run, unsigned threads, std::optional<double> time_limit,
              std::optional<std::size_t> memory_limit, nb::object progress) {
  const RunControl control{.threads = threads,
                           .memory_limit = memory_limit ? *memory_limit : current_memory_limit()};
  new (run) Run{time_limit ? control.with_time_limit(*time_limit) : control, std::move(progress)};
}

// A forked child would count on oneTBB's idle threads, which it lacks. Both sides start new ones.
void end_idle_threads() {
  tbb::task_scheduler_handle scheduler(tbb::attach{});
  tbb::finalize(scheduler, std::nothrow);
}

void bind_module(nb::module_& module) {
  nb::set_leak_warnings(false);  // Notebooks keep objects until the process ends.
  module.attr("VERSION") = CLOSURA_VERSION;
  module.attr("DEFAULT_SEED") = kDefaultSeed;
  nb::register_exception_translator(translate_error);

  nb::class_<Run>(module, "Run")
      .def("__init__", make_run, "threads"_a, "time_limit"_a.none(), "memory_limit"_a.none(),
           "progress"_a.none())
      .def("check", [](const Run& run) { run.control.check(); });
  module.def("end_idle_threads", end_idle_threads);
  module.def("min_support", [](const std::string& text, Index objects) {
    return MinSupport::parse(text).of(objects);
  });
  for (const auto bind : {bind_results, bind_data, bind_tables, bind_concepts, bind_lattices,
                          bind_implications, bind_errors, bind_hypotheses})
    bind(module);
}

}  // namespace
}  // namespace closura::python

NB_MODULE(_core, module) { closura::python::bind_module(module); }
