#pragma once

#include "backends/servers/private_folder.h"
#include "core/scenario/address.h"

namespace locklab {

/// Writes the settings of a private server into its folder, and returns the command that starts
/// it there. Throws SystemError, saying what to install if the server is missing.
std::vector<std::string> prepareServer(Server kind, const PrivateFolder& folder, int port,
                                       const std::string& password);

}  // namespace locklab
