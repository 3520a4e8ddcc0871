#include "core/storage/text_file.h"

#include <fmt/format.h>
#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/types/error.h"
#include "core/types/strings.h"
#include "core/types/unicode.h"

namespace planstep {
namespace {

constexpr std::string_view utf8 = "UTF-8";
constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
constexpr std::size_t sampleBytes = std::size_t{64} << 10;

[[noreturn]] void failToRead(const std::filesystem::path& path, int code) {
    throw Error(fmt::format("cannot read '{}': {}", path.string(), std::generic_category().message(code)));
}

/// From a byte order mark, or from the zero bytes that UTF-16 gives Latin text. Empty if there is no sign.
std::string evidentEncoding(std::string_view start) {
    if (start == std::string_view("\xFF\xFE\0\0", 4)) {
        return "UTF-32LE";
    }
    if (start.starts_with("\xFF\xFE")) {
        return "UTF-16LE";
    }
    if (start.starts_with("\xFE\xFF")) {
        return "UTF-16BE";
    }
    if (start.size() >= 4 && (start[0] == 0) == (start[2] == 0) && (start[1] == 0) == (start[3] == 0) &&
        (start[0] == 0) != (start[1] == 0)) {
        return start[0] == 0 ? "UTF-16BE" : "UTF-16LE";
    }
    return start.starts_with(utf8Mark) ? std::string(utf8) : std::string();
}

/// Whether the bytes past ASCII come in the pairs of common Chinese characters. In Western text an
/// accented letter mostly stands alone between plain ones.
bool looksLikeGbk(std::string_view bytes) {
    std::size_t common = 0;
    std::size_t others = 0;
    for (std::size_t i = 0; i + 1 < bytes.size(); ++i) {
        if (const auto lead = static_cast<unsigned char>(bytes[i]); lead >= 0x80) {
            const auto trail = static_cast<unsigned char>(bytes[++i]);
            ++(lead >= 0xA1 && lead <= 0xF7 && trail >= 0xA1 ? common : others);
        }
    }
    return common > 4 * others;
}

/// Whether the lines past ASCII are mostly UTF-8. Such a file is damaged, and any other encoding would garble it.
bool isMostlyUtf8(std::string_view bytes) {
    std::ptrdiff_t balance = 0;
    for (std::size_t start = 0; start < bytes.size();) {
        const std::size_t end = std::min(bytes.find_first_of("\r\n", start), bytes.size());
        const std::string_view line = bytes.substr(start, end - start);
        if (!isValidUtf8(line)) {
            --balance;
        } else if (characterCount(line) < line.size()) {
            ++balance;
        }
        start = end + 1;
    }
    return balance >= 0;
}

std::string legacyEncoding(std::string_view bytes) {
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    std::string guess = uchardet_get_charset(detector.get());

    // The detector needs many letters to go on; with few it picks an arbitrary code page.
    constexpr std::ptrdiff_t enoughLetters = 200;
    const bool isWellFounded = std::ranges::count_if(bytes, [](char byte) {
                                   return static_cast<unsigned char>(byte) >= 0x80;
                               }) >= enoughLetters;
    if (isWellFounded && !guess.empty() && guess != utf8 && !guess.starts_with("ISO-8859")) {
        return guess;
    }
    return looksLikeGbk(bytes) ? "GB18030" : "WINDOWS-1252";
}

}  // namespace

BinaryFile::BinaryFile(std::filesystem::path path)
    : path_(std::move(path)), file_(std::fopen(path_.string().c_str(), "rb")) {
    if (!file_) {
        failToRead(path_, errno);
    }
}

bool BinaryFile::appendTo(std::string& bytes, std::size_t count) {
    const std::size_t before = bytes.size();
    // In steps, so that a small file never pays for a large buffer.
    for (std::size_t step = std::max<std::size_t>(bytesRead_, 4096); bytes.size() - before < count && !isAtEnd();
         step *= 8) {
        const std::size_t filled = bytes.size();
        const std::size_t wanted = std::min(step, count - (filled - before));
        bytes.resize(filled + wanted);
        bytes.resize(filled + std::fread(bytes.data() + filled, 1, wanted, file_.get()));
        if (std::ferror(file_.get()) != 0) {
            failToRead(path_, errno);
        }
    }
    bytesRead_ += bytes.size() - before;
    return bytes.size() > before;
}

std::string firstBytes(const std::filesystem::path& path, std::size_t count) {
    std::string bytes;
    BinaryFile(path).appendTo(bytes, count);
    return bytes;
}

class TextFile::Converter {
public:
    Converter(std::string encoding, std::string_view optionPrefix)
        : encoding_(std::move(encoding)), optionPrefix_(optionPrefix), handle_(iconv_open("UTF-8", encoding_.c_str())) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
            throw Error(fmt::format("unknown encoding '{}'; try UTF-8, UTF-16LE, GBK or WINDOWS-1252", encoding_));
        }
    }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter() { iconv_close(handle_); }

    bool appendTo(std::string& text, BinaryFile& file, std::size_t count) {
        const bool hasMore = file.appendTo(pending_, count);
        constexpr std::size_t mostBytesForOne = 4;
        const std::size_t filled = text.size();
        text.resize(filled + (pending_.size() * mostBytesForOne));
        char* in = pending_.data();
        char* out = text.data() + filled;
        std::size_t inLeft = pending_.size();
        std::size_t outLeft = text.size() - filled;
        const bool stopped = iconv(handle_, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1);
        // A character may straddle two reads, but not the end of the file.
        if (stopped && (errno != EINVAL || file.isAtEnd())) {
            throw Error(
                fmt::format("'{}' is not valid {} text near byte {}{}", file.path().string(), encoding_,
                            file.bytesRead() - inLeft + 1,
                            optionPrefix_.empty()
                                ? ""
                                : fmt::format("; name its encoding with the option '{}encoding'", optionPrefix_)));
        }
        text.resize(text.size() - outLeft);
        pending_.erase(0, pending_.size() - inLeft);
        return hasMore;
    }

private:
    std::string encoding_;
    std::string optionPrefix_;
    iconv_t handle_;
    std::string pending_;
};

TextFile::TextFile(const std::filesystem::path& path, std::string encoding, std::string_view optionPrefix)
    : file_(path) {
    if (encoding.empty() && std::filesystem::is_regular_file(path)) {
        encoding = evidentEncoding(firstBytes(path, 4));
    }
    if (!encoding.empty() && !equalsIgnoringCase(encoding, utf8)) {
        converter_ = std::make_unique<Converter>(std::move(encoding), optionPrefix);
    }
}

TextFile::~TextFile() = default;

bool TextFile::appendTo(std::string& text, std::size_t count) {
    const std::size_t filled = text.size();
    const bool hasMore = converter_ ? converter_->appendTo(text, file_, count) : file_.appendTo(text, count);
    if (std::exchange(atStart_, false) && std::string_view(text).substr(filled).starts_with(utf8Mark)) {
        text.erase(filled, utf8Mark.size());
    }
    return hasMore;
}

std::string detectEncoding(const std::filesystem::path& path, const std::stop_token& stop) {
    if (std::string evident = evidentEncoding(firstBytes(path, 4)); !evident.empty()) {
        return evident;
    }
    BinaryFile file(path);
    std::string bytes;
    // So many continuation bytes do not fall into place by chance.
    constexpr std::size_t enoughUtf8Bytes = 8;
    while (file.appendTo(bytes, sampleBytes)) {
        throwIfStopped(stop);
        // The last character may be cut; it waits for the next round.
        std::size_t whole = bytes.size() - (file.isAtEnd() ? 0 : 1);
        while (whole < bytes.size() && bytes.size() - whole < 4 && isContinuationByte(bytes[whole])) {
            --whole;
        }
        const std::string_view text = std::string_view(bytes).substr(0, whole);
        if (!isValidUtf8(text)) {
            return isMostlyUtf8(text) ? std::string(utf8) : legacyEncoding(text);
        }
        if (characterCount(text) + enoughUtf8Bytes < text.size()) {
            break;
        }
        bytes.erase(0, whole);
    }
    return std::string(utf8);
}

}  // namespace planstep
