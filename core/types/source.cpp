#include "core/types/source.h"

namespace planstep {

std::string_view SourceSpan::text() const {
    return source ? std::string_view(source->text).substr(begin, end - begin) : std::string_view();
}

LineAndColumn locate(std::string_view text, std::size_t offset) {
    LineAndColumn place;
    for (const char byte : text.substr(0, offset)) {
        if (byte == '\n') {
            ++place.line;
            place.column = 1;
        } else if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80U) {
            ++place.column;
        }
    }
    return place;
}

}  // namespace planstep
