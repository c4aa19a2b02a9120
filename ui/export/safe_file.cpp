#include "ui/export/safe_file.h"

#include <QSaveFile>

#include <ostream>

#include "core/scenario/errors.h"

namespace locklab::ui {
namespace {

class DeviceBuffer final : public std::streambuf {
 public:
  explicit DeviceBuffer(QIODevice& device) : device_(device) {}

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    return std::max<qint64>(0, device_.write(bytes, count));
  }
  int_type overflow(int_type byte) override {
    return device_.putChar(traits_type::to_char_type(byte)) ? byte : traits_type::eof();
  }

  QIODevice& device_;
};

[[noreturn]] void fail(const QSaveFile& file) {
  throw SystemError(
      QString{"Could not write %1: %2."}.arg(file.fileName(), file.errorString()).toStdString());
}

}  // namespace

void saveFile(const QString& path, const std::function<void(QIODevice&)>& write) {
  QSaveFile file{path};
  if (file.open(QIODevice::WriteOnly)) {
    write(file);
    // commit does not notice a failure of its own last flush.
    if (file.flush() && file.commit()) return;
  }
  fail(file);
}

void checkWritable(const QString& path) {
  QSaveFile file{path};
  if (!file.open(QIODevice::WriteOnly)) fail(file);
}

void saveStream(const QString& path, const std::function<void(std::ostream&)>& write) {
  saveFile(path, [&](QIODevice& file) {
    DeviceBuffer buffer{file};
    std::ostream stream{&buffer};
    write(stream);
  });
}

}  // namespace locklab::ui
