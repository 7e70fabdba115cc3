#pragma once

#include "signalbox/events/client.h"
#include "signalbox/server/batcher.h"
#include "signalbox/server/endpoints.h"
#include "signalbox/server/feeds.h"
#include "signalbox/server/peers.h"
#include "signalbox/server/server.h"
#include "signalbox/spool/reception.h"

namespace signalbox::http {

/// What the connections of one server share.
struct Site {
    Client client;
    ServerOptions options;
    Feeds feeds;
    Reception reception;
    Peers peers = {};
    /// It takes no new connections, and ends each of the others with its next answer.
    bool isLeaving = false;
    std::atomic<bool> stopping = false;
    /// Small requests are tried together first, and what is left of them goes to the pools.
    Batcher<Posting> postings{[this](auto batch) { answerTogether(client, batch); }};
    Batcher<Reception::Delivery> deliveries{[this](auto batch) { reception.receiveTogether(batch); }};
    asio::thread_pool emitters{8};
    /// Apart, so that a delivery reaches the spool while emits wait for the database.
    asio::thread_pool receivers{8};
    /// Apart, so that health and metrics answer while every emit waits for a lock.
    asio::thread_pool observers{2};
};

/// Answers the requests on one connection. A client gets a thread only once its whole request is here, so a slow
/// or idle one holds nothing but a socket.
void converse(Site& site, Wire wire);

} // namespace signalbox::http
