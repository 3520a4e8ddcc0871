#pragma once

#include <string>
#include <string_view>

namespace planstep {

/// Whether an option of this name holds a password, a token or a key. `key.format` does not.
bool namesSecret(std::string_view option);

/// SQL with a `*` for each byte of a secret, so that places in it stay valid. It covers options, hints and SET, also
/// in comments and in SQL that does not parse, and the passwords inside an option's URL.
std::string maskSecrets(std::string sql);

}  // namespace planstep
