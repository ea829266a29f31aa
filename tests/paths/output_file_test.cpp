#include "libcull/io/output_file.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <deque>
#include <thread>

#include "libcull/io/deferred_signals.h"
#include "tests/paths/path_support.h"
#include "tests/support/test_files.h"

namespace cull::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ExitedWithCode;
using ::testing::KilledBySignal;

ptrdiff_t entries_in(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), {});
}

/// Makes this process see what it would on NFS or a Windows drive: no O_TMPFILE, no hard links.
void act_as_a_plain_file_system() {
  std::array<sock_filter, 7> steps{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_linkat, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{steps.size(), steps.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
    _exit(99);
  }
}

void limit_file_size(rlim_t bytes) {
  std::signal(SIGXFSZ, SIG_IGN);
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_FSIZE, &limit);
}

/// Each test works in a child process, on a full-featured file system and on a plain one.
class OutputFileDeathTest : public ::testing::TestWithParam<bool> {
 protected:
  [[noreturn]] static void in_child(const auto& work) {
    if (GetParam()) act_as_a_plain_file_system();
    try {
      work();
    } catch (const SystemError&) {
      _exit(3);
    }
    _exit(0);
  }

  void expect_only(const std::string& bytes) const {
    EXPECT_TRUE(contents_of(path_) == bytes);
    EXPECT_EQ(entries_in(folder_.path()), 1);
  }

  TempFolder folder_;
  fs::path path_ = folder_.write("result.json", "earlier");
  std::string large_ = std::string(300'000, 'x');
};

TEST_P(OutputFileDeathTest, ReplacesTheFileWithTheUmasksPermissions) {
  const auto work = [&] {
    umask(027);
    write_file(path_, large_);
  };
  EXPECT_EXIT(in_child(work), ExitedWithCode(0), "");
  expect_only(large_);
  EXPECT_EQ(fs::status(path_).permissions(), static_cast<fs::perms>(0640));
}

TEST_P(OutputFileDeathTest, BeingKilledLeavesNothing) {
  const auto work = [&] {
    OutputFile file(path_);
    file.write(large_);
    file.finish();
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(in_child(work), KilledBySignal(SIGKILL), "");
  expect_only("earlier");
}

TEST_P(OutputFileDeathTest, AFileThatMetAFullDiskCannotBeCommitted) {
  const auto work = [&] {
    limit_file_size(1000);
    OutputFile file(path_);
    try {
      file.write(large_);
    } catch (const SystemError&) {
      file.commit();
    }
  };
  EXPECT_EXIT(in_child(work), ExitedWithCode(3), "");
  expect_only("earlier");
}

TEST_P(OutputFileDeathTest, ADiskThatFillsLateStillLeavesOneWholeFile) {
  const auto work = [&] {
    OutputFile file(path_);
    file.write(large_);
    file.finish();
    limit_file_size(1000);
    file.commit();
  };
  EXPECT_EXIT(in_child(work), ExitedWithCode(GetParam() ? 3 : 0), "");
  expect_only(GetParam() ? "earlier" : large_);
}

TEST_P(OutputFileDeathTest, CtrlCWaitsForAGroupOfCommits) {
  const auto work = [&] {
    std::signal(SIGINT, SIG_DFL);
    std::deque<OutputFile> files;
    for (int i = 0; i < 150; ++i) files.emplace_back(folder_.path() / std::to_string(i)).write("a");
    const DeferredSignals uninterrupted;
    std::thread([] { std::raise(SIGINT); }).join();
    for (OutputFile& file : files) file.commit();
  };
  EXPECT_EXIT(in_child(work), KilledBySignal(SIGINT), "");
  EXPECT_EQ(entries_in(folder_.path()), 151);
  EXPECT_EQ(contents_of(folder_.path() / "149"), "a");
}

INSTANTIATE_TEST_SUITE_P(PlainFileSystem, OutputFileDeathTest, ::testing::Bool());

TEST(OutputFile, MakesFoldersAndShowsNothingUntilCommitted) {
  const TempFolder folder;
  const fs::path path = folder.path() / "a" / "b" / std::string(255, 'n');
  OutputFile(path).write("dropped");
  OutputFile file(path);
  file.write("one ");
  file.write("two");
  file.finish();
  EXPECT_EQ(entries_in(path.parent_path()), 0);
  file.commit();
  EXPECT_EQ(contents_of(path), "one two");
}

TEST(OutputFile, WritesThroughLinks) {
  const TempFolder folder;
  fs::create_symlink("sub/real", folder.path() / "link");
  for (const char* bytes : {"dangling", "existing"}) {
    write_file(folder.path() / "link", bytes);
    EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
    EXPECT_EQ(contents_of(folder.path() / "sub" / "real"), bytes);
  }
}

TEST(OutputFile, WritesIntoAFifo) {
  const TempFolder folder;
  const fs::path fifo = folder.path() / "fifo";
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  const int reader = open(fifo.c_str(), O_RDONLY | O_NONBLOCK);
  write_file(fifo, "piped");
  std::array<char, 16> bytes{};
  EXPECT_EQ(read(reader, bytes.data(), bytes.size()), 5);
  close(reader);
  EXPECT_STREQ(bytes.data(), "piped");
  EXPECT_TRUE(fs::is_fifo(fifo));
}

TEST(OutputFile, ContinuesAnOpenDescriptor) {
  const TempFolder folder;
  const fs::path log = folder.write("log", "");
  const int descriptor = open(log.c_str(), O_WRONLY);
  fs::create_symlink(fmt::format("/proc/self/fd/{}", descriptor), folder.path() / "stdout");
  ASSERT_EQ(write(descriptor, "a", 1), 1);
  write_file(folder.path() / "stdout", "b");
  ASSERT_EQ(write(descriptor, "c", 1), 1);
  close(descriptor);
  EXPECT_EQ(contents_of(log), "abc");
}

TEST(OutputFile, RefusesAPathThatCannotBeAFile) {
  const TempFolder folder;
  fs::create_symlink("loop", folder.path() / "loop");
  for (const fs::path& path :
       {folder.path(), folder.path() / "new/", folder.path() / "loop",
        folder.write("file", "") / "below", fs::path(), folder.path() / std::string(256, 'n')}) {
    EXPECT_THAT(refusal_of([&] { const OutputFile file(path); }),
                HasSubstr("cannot write " + path.string()));
  }
}

}  // namespace
}  // namespace cull::testing
