#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>

namespace planstep {

/// Reads a file's bytes in order. Throws `Error`, naming the file and the cause.
class BinaryFile {
public:
    explicit BinaryFile(std::filesystem::path path);

    /// Appends up to `count` bytes; false at the end of the file.
    bool appendTo(std::string& bytes, std::size_t count);
    const std::filesystem::path& path() const { return path_; }

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Closer> file_;
};

/// Up to the first `count` bytes of a file.
std::string firstBytes(const std::filesystem::path& path, std::size_t count);

/// Reads a text file piece by piece as UTF-8, without its byte order mark.
/// A file that is taken to be UTF-8 already is passed on unchecked.
class TextFile {
public:
    /// `encoding` is a name that iconv knows; if empty, the byte order mark's, or UTF-8.
    TextFile(const std::filesystem::path& path, std::string encoding);
    TextFile(const TextFile&) = delete;
    TextFile& operator=(const TextFile&) = delete;
    ~TextFile();

    /// Appends about `count` bytes; false at the end of the file.
    bool appendTo(std::string& text, std::size_t count);

private:
    class Converter;

    BinaryFile file_;
    std::unique_ptr<Converter> converter_;
    bool atStart_ = true;
};

/// `UTF-8`, `UTF-16LE`, `GB18030`, `WINDOWS-1252` and so on, judged from the whole file if need be.
std::string detectEncoding(const std::filesystem::path& path, const std::stop_token& stop);

}  // namespace planstep
