#pragma once

#include "core/study/search.h"

/// What a search of all orders can take on, and what its result covers.
namespace locklab {

/// Without its faults and times, with one request a worker, and with pauses and patience that are
/// short beside a lease.
Scenario fitForMoves(Scenario scenario);
/// Why not every order can be tried soundly; empty if they can. Throws InputError.
std::string objectionToAllOrders(const Search& search);
/// The part of a sampled search that can also be tried in every order within a second or so: its
/// first few workers, and one of its faults that are moves. Nothing if no part can.
std::optional<Search> partForAllOrders(Search search, std::int32_t fewWorkers = 3);

/// Sentences on what has been tried.
Message boundsOf(const Search& search, std::int32_t mostPolls);
/// Sentences on which kind of search it was and what it came to, less the find itself.
Message verdictOf(const Exploration& result);

}  // namespace locklab
