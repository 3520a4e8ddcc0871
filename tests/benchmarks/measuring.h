#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// What the benchmarks share. Times are milliseconds on the wall clock.
namespace planstep::bench {

double millisecondsOf(const std::function<void()>& work);

/// The sample that `share` of them do not exceed.
double quantile(std::vector<double> samples, double share);
double median(const std::vector<double>& samples);

struct ProgramRun {
    std::string output;
    double milliseconds = 0;
    double peakBytes = 0;
};

/// Runs a program from the PATH to its end, with `input` as its standard input. Throws `Error` if it fails.
ProgramRun runProgram(std::vector<std::string> arguments, std::string_view input = {});

/// The median of several runs, from starting a program until it has ended.
double wholeProcess(int rounds, const std::vector<std::string>& arguments);

/// Tables are printed in Markdown, as docs/performance.md holds them.
void printHeader(std::string_view title, const std::vector<std::string>& columns);
void printRow(const std::vector<std::string>& cells);
/// `0.42 ms`, `135 ms`.
std::string timeText(double milliseconds);

/// A table `t` of three columns, which can be planned and has no statistics.
std::string tableDefinition();
/// `t` joined to itself `joins` times, each copy to the one before.
std::string chainOfJoins(int joins, std::string_view selected);

}  // namespace planstep::bench
