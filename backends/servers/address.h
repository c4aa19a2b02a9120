#pragma once

#include "core/scenario/address.h"

namespace locklab {

/// Reads an address of the `addressForm`. `source` names it in errors, which never repeat the
/// text, since it may hold a password. Throws InputError.
Address parseAddress(Server server, const std::string& text, std::string_view source);
/// What `parseAddress` reads back, less the password.
std::string textWithoutPassword(Server server, const Address& address);
/// The host names in it.
std::vector<std::string> hostsOf(Server server, const Address& address);

}  // namespace locklab
