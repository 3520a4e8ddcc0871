#pragma once

#include <stop_token>
#include <thread>

namespace planstep::cli {

/// While it lives, Ctrl+C asks the work to stop instead of killing the program. A second one kills it.
class Interrupt {
public:
    Interrupt();
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;
    ~Interrupt();

    std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
    std::jthread watcher_;
};

}  // namespace planstep::cli
