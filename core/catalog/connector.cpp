#include "core/catalog/connector.h"

#include <fnmatch.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace planstep {
namespace {

using Json = nlohmann::json;

const Json& knownConnectors() {
    static const Json known = Json::parse(
#include "resources/data/connectors.json.inc"
    );
    return known;
}

bool formatCarriesChanges(const Table& table) {
    const auto isSet = [format = table.format()](const Json& prefix) {
        return format.starts_with(prefix.get<std::string>());
    };
    return std::ranges::any_of(knownConnectors().at("changeFormats"), isSet);
}

Connector::Changes changesNamed(const std::string& word, const Table& table) {
    using enum Connector::Changes;
    if (word == "format") {
        return formatCarriesChanges(table) ? All : Inserts;
    }
    return word == "none" ? None : word == "inserts" ? Inserts : word == "upserts" ? Upserts : All;
}

}  // namespace

bool Connector::offers(std::string_view ability) const { return std::ranges::count(abilities, ability) > 0; }

bool needsNormalizing(const Table& table, const Options& options) {
    if (options.mode != RuntimeMode::Streaming) {
        return false;
    }
    const Connector::Changes gives = connectorOf(table).gives;
    return gives == Connector::Changes::Upserts || (gives == Connector::Changes::All && options.cdcEventsRepeat);
}

Connector connectorOf(const Table& table) {
    const std::string name = table.connector();
    for (const Json& entry : knownConnectors().at("connectors")) {
        for (const std::string pattern : entry.at("names")) {
            if (fnmatch(pattern.c_str(), name.c_str(), 0) == 0) {
                return {.isKnown = pattern != "*",
                        .gives = changesNamed(entry.at("source"), table),
                        .takes = changesNamed(entry.at("sink"), table),
                        .abilities = entry.at("abilities")};
            }
        }
    }
    throw std::logic_error("connectors.json has no entry for " + name);
}

}  // namespace planstep
