#pragma once

#include "backends/servers/address.h"

namespace locklab {

/// Adds the servers that LOCKLAB_REDIS and the like name, unless a flag has, and takes those
/// variables out of the environment, which children inherit. Throws InputError.
void takeServersFromEnvironment(NamedServers& servers, bool areUsed);

/// With stars in place of whatever may be an address's password.
std::string withoutPasswords(const std::string& text);
/// The same for the command line that other users see.
void hidePasswords(int argc, char** argv);

}  // namespace locklab
