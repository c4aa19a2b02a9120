#include "core/scenario/errors.h"

#include <atomic>

namespace locklab {
namespace {

std::atomic<Error::Translate> translator = nullptr;

}  // namespace

void Error::translateWith(Translate translate) {
  translator = translate;
}

std::string Error::patternFor(const char* english) {
  const Translate translate = translator;
  return translate != nullptr ? translate(english) : english;
}

}  // namespace locklab
