#include "models/tables/keyset_model.h"

#include <QSet>

namespace signalbox::console {

struct KeysetModel::Update {
    std::optional<RecordSlice> top;
    std::optional<RecordSlice> beyondHead;
    QStringList watchedIds;
    Records watched;
};

KeysetModel::KeysetModel(Columns columns, ReadPool& pool, const Clock& clock, QObject* parent)
    : RecordModel(std::move(columns), clock, parent), m_loader(pool), m_refresher(pool) {
    for (Loader* loader : {&m_loader, &m_refresher}) {
        connect(loader, &Loader::failed, this, [this](const QString& message) {
            m_error = message;
            Q_EMIT statusChanged();
        });
    }
}

int KeysetModel::goneCount() const {
    return static_cast<int>(std::ranges::count_if(records(), &Record::gone));
}

void KeysetModel::setSource(ListSource source) {
    m_source = std::move(source);
    m_loaded = m_moreBelow = m_moreAbove = false;
    m_examined = m_newCount = 0;
    m_error.clear();
    setRecords({});
    reload();
}

void KeysetModel::reload() {
    m_refresher.cancel();
    m_scanStopped = false;
    m_loader.load([source = m_source](Reader& reader) { return source.read(reader, {.limit = pageSize}); },
                  [this](const RecordSlice& slice) { takeFirst(slice); });
    Q_EMIT statusChanged();
}

void KeysetModel::takeFirst(const RecordSlice& slice) {
    m_head = slice.first;
    m_tail = slice.last;
    m_moreBelow = slice.more;
    m_moreAbove = false;
    m_examined = slice.examined;
    m_newBeyondHead = m_newCount = 0;
    m_loaded = true;
    m_error.clear();
    setRecords(slice.rows);
    fetchBelow(pageSize - slice.rows.size());
}

void KeysetModel::loadBelow() {
    if (isLoading() || !m_moreBelow)
        return;
    m_scanStopped = false;
    m_refresher.cancel();
    fetchBelow(pageSize);
}

void KeysetModel::fetchBelow(qsizetype wanted) {
    if (m_moreBelow && wanted > 0) {
        m_loader.load([source = m_source, from = m_tail](
                          Reader& reader) { return source.read(reader, {.after = from, .limit = pageSize}); },
                      [this, wanted](const RecordSlice& slice) {
                          m_examined += slice.examined;
                          appendRows(slice);
                          fetchBelow(wanted - slice.rows.size());
                      });
    }
    Q_EMIT statusChanged();
}

Records KeysetModel::unknownOf(Records candidates) const {
    const QStringList ids = idsOf(records());
    const QSet<QString> known(ids.begin(), ids.end());
    candidates.removeIf([&](const Record& record) { return known.contains(record.id); });
    return candidates;
}

void KeysetModel::appendRows(const RecordSlice& slice) {
    m_tail = slice.last;
    m_moreBelow = slice.more;
    m_error.clear();
    insertRecords(rowCount(), unknownOf(slice.rows));
    m_moreAbove = m_moreAbove || rowCount() > maxRows;
    removeRecords(0, rowCount() - maxRows);
}

void KeysetModel::loadAbove() {
    if (isLoading() || !m_moreAbove || records().isEmpty())
        return;
    m_refresher.cancel();
    m_loader.load(
        [source = m_source, from = records().first().cursor](Reader& reader) {
            RecordSlice slice{{.last = from, .more = true}};
            while (slice.more && slice.rows.isEmpty())
                slice = source.read(reader, {.after = slice.last, .limit = pageSize, .backward = true});
            std::ranges::reverse(slice.rows);
            return slice;
        },
        [this](const RecordSlice& slice) {
            m_moreAbove = slice.more;
            if (!slice.more) {
                m_head = slice.last;
                m_newBeyondHead = m_newCount = 0;
            }
            insertRecords(0, unknownOf(slice.rows));
            if (rowCount() > maxRows) {
                removeRecords(maxRows, rowCount() - maxRows);
                m_tail = records().last().cursor;
                m_moreBelow = true;
            }
            Q_EMIT statusChanged();
        });
}

void KeysetModel::stopScan() {
    m_loader.cancel();
    m_scanStopped = true;
    Q_EMIT statusChanged();
}

void KeysetModel::refresh() {
    if (isLoading() || m_refresher.isBusy() || (m_scanStopped && !m_loaded))
        return;
    if (!m_loaded || m_head.isStart())
        return reload();
    const Attention attention = m_attention();
    // A search would take too long to start again each second, so it only looks at what is new.
    const bool follows = !attention.holdsRows && !scans();
    const bool readsTop = follows || (!scans() && !m_moreAbove && m_newCount < pageSize);
    const bool counts = !follows && m_newBeyondHead < maxNewCount;
    m_refresher.load(
        [=, source = m_source, head = m_head](Reader& reader) {
            Update update;
            if (readsTop)
                update.top = source.read(reader, {.limit = pageSize});
            if (counts)
                update.beyondHead = source.read(reader, {.after = head, .limit = maxNewCount, .backward = true});
            if (!follows) {
                update.watchedIds = attention.watchedIds;
                update.watched = source.readAgain(reader, attention.watchedIds);
            }
            return update;
        },
        [this](const Update& update) { takeUpdate(update); });
}

void KeysetModel::takeUpdate(const Update& update) {
    if (update.top && !m_attention().holdsRows)
        return takeFirst(*update.top);
    m_error.clear();
    updateWatched(update.watchedIds, update.watched);
    if (update.beyondHead) {
        m_head = update.beyondHead->last;
        m_newBeyondHead += static_cast<int>(update.beyondHead->rows.size());
    }
    m_newCount = std::max(m_newBeyondHead, update.top ? countNewOn(*update.top) : m_newCount);
    if (m_newCount > 0 && records().isEmpty())
        return reload();
    Q_EMIT statusChanged();
}

// Rows also appear between others: commits come out of order, and an old effect may turn ambiguous.
int KeysetModel::countNewOn(const RecordSlice& top) {
    qsizetype end = top.rows.size();
    if (m_source.order == Order::Ascending || m_moreBelow) {
        while (end > 0 && rowOf(top.rows[end - 1].id) < 0)
            --end;
    }
    // Below the last row nothing is moved, so these need no asking.
    if (m_source.order == Order::Ascending && !m_moreBelow) {
        if (top.more || (end == 0 && !top.rows.isEmpty()))
            m_moreBelow = true;
        else if (end < top.rows.size())
            appendRows({{.last = top.last}, top.rows.sliced(end)});
    }
    return static_cast<int>(unknownOf(top.rows.first(end)).size());
}

void KeysetModel::updateWatched(const QStringList& ids, const Records& fresh) {
    const QSet<QString> asked(ids.begin(), ids.end());
    QHash<QString, Record> byId;
    for (const Record& record : fresh)
        byId.insert(record.id, record);
    Records rows = records();
    for (Record& row : rows) {
        if (const auto found = byId.constFind(row.id); found != byId.cend()) {
            const qsizetype ownPlace = row.ownPlace;
            row = *found;
            row.ownPlace = ownPlace;
        } else if (asked.contains(row.id)) {
            row.gone = true;
        }
    }
    updateRecords(rows);
}

void KeysetModel::settle() {
    if (!m_loaded || isLoading())
        return;
    const QStringList ids = idsOf(records());
    m_refresher.load([source = m_source, ids](Reader& reader) { return source.readAgain(reader, ids); },
                     [this, ids](const Records& fresh) {
                         updateWatched(ids, fresh);
                         for (int end = rowCount(); end > 0; --end) {
                             int first = end;
                             while (first > 0 && records().at(first - 1).gone)
                                 --first;
                             removeRecords(first, end - first);
                             end = first;
                         }
                         if (records().isEmpty() && !scans())
                             return reload();
                         Q_EMIT statusChanged();
                         refresh();
                     });
}

} // namespace signalbox::console
