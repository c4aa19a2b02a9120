#include "ui/export/safe_file.h"

#include <QSaveFile>

#include <filesystem>
#include <ostream>

#include "core/scenario/errors.h"

namespace locklab::ui {
namespace {

/// QSaveFile takes a write that a full disk cut short for a success. Writing on brings the error.
class WholeWrites final : public QIODevice {
 public:
  explicit WholeWrites(QSaveFile& file) : file_(file) { QIODevice::open(WriteOnly | Unbuffered); }

  /// The file then still knows why, which it forgets when it is flushed or closed.
  bool hasFailed() const { return hasFailed_; }

 private:
  bool isSequential() const override { return true; }
  qint64 readData(char* /*bytes*/, qint64 /*most*/) override { return -1; }
  qint64 writeData(const char* bytes, qint64 count) override {
    for (qint64 done = 0; done < count && !hasFailed_;) {
      const qint64 written = file_.write(bytes + done, count - done);
      hasFailed_ = written <= 0;
      done += written;
    }
    return hasFailed_ ? -1 : count;
  }

  QSaveFile& file_;
  bool hasFailed_ = false;
};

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
  throw SystemError(Error::tr("Could not write {}: {}.", file.fileName().toStdString(),
                              file.errorString().toStdString()));
}

}  // namespace

void saveFile(const QString& path, const std::function<void(QIODevice&)>& write) {
  QSaveFile file{path};
  // Qt gives no reason when it is the flush of its own buffer that is cut short.
  if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
    WholeWrites whole{file};
    write(whole);
    if (!whole.hasFailed() && file.commit()) return;
  }
  fail(file);
}

void checkWritable(const QString& path) {
  QSaveFile file{path};
  if (!file.open(QIODevice::WriteOnly)) fail(file);
}

void checkIsNotInput(const std::string& output, const std::string& input) {
  std::error_code eitherIsMissing;
  if (!std::filesystem::equivalent(output, input, eitherIsMissing)) return;
  throw InputError(
      Error::tr("{}: writing this would replace {}, from which it is made. Choose another name.",
                output, input));
}

void saveStream(const QString& path, const std::function<void(std::ostream&)>& write) {
  saveFile(path, [&](QIODevice& file) {
    DeviceBuffer buffer{file};
    std::ostream stream{&buffer};
    write(stream);
  });
}

}  // namespace locklab::ui
