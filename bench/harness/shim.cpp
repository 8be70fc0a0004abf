#include "harness/shim.h"

#include <benchmark/benchmark.h>

struct bench_row {
    benchmark::State *state;
};

void bench_add(const char *name, bench_body *body, const void *argument) {
    const auto run = [body, argument](benchmark::State &state) {
        bench_row row{&state};
        while (state.KeepRunning())
            body(&row, argument);
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
    benchmark::RegisterBenchmark(name, run)->Iterations(1)->UseManualTime();
}

int bench_run(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    benchmark::AddCustomContext("Time", "the best round, for each unit of work");
    benchmark::AddCustomContext("CPU", "the whole row, with its set-up and checks");
    benchmark::AddCustomContext("copies", "Time over that of a memcpy of 16 bytes an agent");
    const size_t rows = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return rows > 0 ? 0 : 2;
}

void bench_time(bench_row *row, double nanoseconds) {
    row->state->SetIterationTime(nanoseconds * 1e-9);
}

void bench_counter(bench_row *row, const char *name, double value) {
    row->state->counters[name] = value;
}

void bench_label(bench_row *row, const char *label) {
    row->state->SetLabel(label);
}
