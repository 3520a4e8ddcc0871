#include "core/trace/notes.h"

namespace planstep {

void Notes::stage(std::string_view name) { entries_.push_back({.name = name}); }

void Notes::record(std::string_view name, Value value) { entries_.push_back({name, std::move(value), reader_}); }

void Notes::record(std::string_view name, Value value, const Node& reader) {
    entries_.push_back({name, std::move(value), reader.self()});
}

}  // namespace planstep
