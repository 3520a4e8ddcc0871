#pragma once

#include <filesystem>
#include <memory>

namespace planstep::workspace {

/// A file that only one holder has at a time. The system ends the hold when the process dies, however it dies.
class FileLock {
public:
    /// Makes the file if need be. Null while another holds it. Throws `std::system_error`.
    static std::unique_ptr<FileLock> tryToTake(const std::filesystem::path& file);

    explicit FileLock(int descriptor) : descriptor_(descriptor) {}
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

/// Throws `std::system_error` with `errno`, unless a system call has `succeeded`.
void requireSuccess(bool succeeded);

}  // namespace planstep::workspace
