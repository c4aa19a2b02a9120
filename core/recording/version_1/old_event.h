#pragma once

#include <cstdint>
#include <string>

#include "core/history/event.h"

/// Version 1 of the format, in which a call was one of a fixed list. This folder is frozen.
namespace locklab::recording::version1 {

// clang-format off
enum class Op : std::uint8_t {
  None, Ping, RedisSetIfAbsent, RedisGet, RedisSet, RedisDelete, RedisScript,
  ZkCreate, ZkGet, ZkWatch, ZkList, ZkSet, ZkDelete, ZkEndSession, ZkWatchExists, ZkHandOver,
  RedisExpire, RedisGetSet, RedisDecrement, RedisSubscribe, RedisUnsubscribe, RedisBlockingPop,
  SqlSelect, SqlUpdate, SqlUpdateIfUnchanged, SqlSelectForUpdate, SqlUpdateUncommitted, SqlCommitSale,
  SqlCommit, SqlInsert, SqlDeleteExpired, SqlDelete, SqlGetLock, SqlReleaseLock,
  SqlCreateTables, SqlDropTables, SqlSetTtl, SqlIsRowLocked, SqlIsNameLocked, SqlKill,
  MutexLock, MutexUnlock, LatchAwait, LatchOpen,
};
// clang-format on

enum class Object : std::uint8_t { None, Lock, Queue, Place, Stock, Run, Lab };

/// The members that version 2 has kept, and those that it has not.
struct OldEvent : Event {
  Op op{};
  Object object{};
  /// A place's sequence, a Redlock node, or a fault's index.
  std::int32_t sequence = 0;
};

constexpr Server productOf(Op op) {
  if (op >= Op::SqlSelect) return Server::MySql;
  return op >= Op::ZkCreate && op <= Op::ZkHandOver ? Server::ZooKeeper : Server::Redis;
}

// Version 1 kept no text, so these are short forms of what was sent.
std::string nameText(const OldEvent& event);
std::string callText(const OldEvent& called, bool hasDeadlineInValue);
std::string answerText(const OldEvent& answered);

}  // namespace locklab::recording::version1
