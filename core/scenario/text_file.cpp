#include "core/scenario/text_file.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/scenario/errors.h"

namespace locklab {

std::string readTextFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(largestTextFile + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (file.fail() && !file.eof())
    throw InputError(Error::tr("{}: cannot read this file: {}.", path, std::strerror(errno)));
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

}  // namespace locklab
